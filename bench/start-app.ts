import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { dataFolder, packagePath } from "@/server/folders";
import { type AppClient, createAppClient } from "./app-client";
import { startProcess } from "./processes";

export interface App extends AppClient {
  url: string;
  pid: number | undefined;
  /** From its launch until it said that it was ready. It has had no request by then. */
  startMs: number;
  /** Empties its answers and scratch tables. */
  forget(): Promise<void>;
}

/** Runs `work` on the real app, newly started in a process of its own. */
export async function withApp<Value>(work: (app: App) => Promise<Value>, folder = dataFolder()): Promise<Value> {
  const began = performance.now();
  const hook = new URL("forget-on-request.js", import.meta.url).href;
  const { child, stop } = startProcess(
    process.execPath,
    ["--import", hook, packagePath("dist", "cli.js"), "serve", "--port", "0"],
    {
      env: { ...process.env, NEARBOARD_BASEMAP: "offline", NEARBOARD_DATA: folder },
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    },
    "SIGINT",
  );
  try {
    const url = await readAddress(child.stdout as Readable);
    const forget = async (): Promise<void> => {
      child.send("forget");
      await once(child, "message");
    };
    return await work({ ...createAppClient(url), url, pid: child.pid, startMs: performance.now() - began, forget });
  } finally {
    await stop();
  }
}

async function readAddress(output: Readable): Promise<string> {
  for await (const line of createInterface(output)) {
    const url = /ready at (\S+)/.exec(line)?.[1];
    if (!url) continue;
    setImmediate(() => output.resume());
    return url;
  }
  throw new Error("The app did not start.");
}
