import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { dataFolder, packagePath } from "@/server/folders";

export function findProgram(name: string, moreFolders: string[] = []): string | undefined {
  return [...(process.env.PATH ?? "").split(delimiter), ...moreFolders]
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export interface Started {
  child: ChildProcess;
  stop(): Promise<void>;
}

/** Starts a server that also ends if the benchmark does. */
export function startProcess(
  program: string,
  args: string[],
  options: SpawnOptions = {},
  signal: NodeJS.Signals = "SIGKILL",
): Started {
  const child = spawn(program, args, { stdio: "ignore", ...options });
  const ended = once(child, "exit");
  const kill = (): void => void child.kill(signal);
  process.once("exit", kill);
  return {
    child,
    async stop() {
      process.off("exit", kill);
      kill();
      await ended;
    },
  };
}

export async function whenReady<Value>(attempt: () => Promise<Value>): Promise<Value> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === 300) throw error;
      await sleep(200);
    }
  }
}

export async function startApp(): Promise<Started & { url: string }> {
  const port = await freePort();
  const env = { ...process.env, NEARBOARD_BASEMAP: "offline" };
  const app = startProcess(
    process.execPath,
    [packagePath("dist", "cli.js"), "serve", "--port", String(port)],
    { env, stdio: ["ignore", "ignore", "inherit"] },
    "SIGINT",
  );
  const url = `http://127.0.0.1:${port}`;
  await whenReady(() => fetch(`${url}/api/v1/datasets`, { signal: AbortSignal.timeout(5000) }));
  return { ...app, url };
}

/** Resident memory now (`VmRSS`) or at its peak (`VmHWM`). Only Linux says. */
export function memoryMb(pid: number | undefined, measure: "VmRSS" | "VmHWM" = "VmRSS"): number {
  const path = `/proc/${pid}/status`;
  return existsSync(path)
    ? Number(new RegExp(`${measure}:\\s*(\\d+)`).exec(readFileSync(path, "utf8"))?.[1]) / 1024
    : Number.NaN;
}

export function enginePid(): number {
  return Number(/PID: (\d+)/.exec(readFileSync(join(dataFolder(), "engine", "store", "status"), "utf8"))?.[1]);
}

/** The highest total of the processes' memory while `work` runs. */
export async function peakMemoryMb(pids: (number | undefined)[], work: () => Promise<unknown>): Promise<number> {
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, pids.reduce<number>((sum, pid) => sum + memoryMb(pid), 0) || 0);
  }, 50);
  await work().finally(() => clearInterval(sampler));
  return peak;
}

/** Processor time so far. Only Linux says, in hundredths of a second. */
export function processorMs(pid: number | undefined): number {
  const path = `/proc/${pid}/stat`;
  const [user, system] = existsSync(path)
    ? (readFileSync(path, "utf8").split(") ")[1]?.split(" ").slice(11) ?? [])
    : [];
  return 10 * (Number(user) + Number(system));
}
