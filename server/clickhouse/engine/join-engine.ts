import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ClickHouseLogLevel, createClient } from "@clickhouse/client";
import { Refusal } from "@/lib/refusal";
import { processWide } from "../../process-wide";
import { drawOnReserve, fillReserve } from "./disk-reserve";
import { engineCommand } from "./engine-command";
import { ENGINE_USER, enginePassword, writeEngineConfig } from "./engine-config";

const RETRY_FOR_MS = 15_000;
const START_LIMIT_MS = 120_000;
const FOLDER_IN_USE = /Code: 76\./;

/**
 * Returns the address of the folder's engine, starting it if need be. The engine reads a named pipe
 * that every user holds open, so it lives exactly as long as its last user, however that one ends.
 */
export async function joinEngine(dataFolder: string): Promise<URL> {
  const folder = join(dataFolder, "engine");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const password = enginePassword(folder);
  const command = await engineCommand(join(folder, "store"));
  const pipe = holdPipe(folder);
  const log = join(folder, "engine.log");
  const began = Date.now();
  let child: ChildProcess | undefined;

  while (Date.now() - began < START_LIMIT_MS) {
    const url = await servingUrl(folder, password);
    if (url) return url;
    if (child && (child.exitCode !== null || child.signalCode !== null)) {
      // Another engine may be starting or closing on this folder. A failed start exits with 0 too.
      const said = readFileSync(log, "utf8");
      if (Date.now() - began > RETRY_FOR_MS) throw failedStart(said, log);
      child = undefined;
    }
    if (!child) {
      fillReserve(dataFolder);
      drawOnReserve(dataFolder);
      writeEngineConfig(folder, password);
      const [input, output] = [openSync(pipe, "r"), openSync(log, "a", 0o600)];
      child = spawn(command.program, command.args, {
        cwd: folder,
        env: command.env,
        detached: true,
        stdio: [input, output, output],
      });
      child.on("error", (error) => console.error(`Could not run ${command.program}: ${error.message}`));
      child.unref();
      closeSync(input);
      closeSync(output);
    }
    await sleep(25);
  }
  throw failedStart("It did not answer in time.", log);
}

function holdPipe(folder: string): string {
  const pipe = join(folder, "users.pipe");
  try {
    if (!existsSync(pipe)) execFileSync("mkfifo", ["-m", "600", pipe], { stdio: "pipe" });
  } catch (error) {
    if (!existsSync(pipe)) throw error;
  }
  processWide(`pipe:${pipe}`, () => openSync(pipe, "r+"));
  return pipe;
}

async function servingUrl(folder: string, password: string): Promise<URL | undefined> {
  const portFile = join(folder, "port");
  const port = existsSync(portFile) ? Number.parseInt(readFileSync(portFile, "utf8"), 10) : 0;
  if (!(port > 0 && port < 65_536)) return undefined;
  const url = new URL(`http://${ENGINE_USER}:${password}@127.0.0.1:${port}/nearboard`);
  const client = createClient({
    url: new URL("/", url),
    request_timeout: 2000,
    log: { level: ClickHouseLogLevel.OFF },
  });
  try {
    // A closing engine still answers `SELECT 1`, but the query that reads the pipe has ended. Later engines name its user.
    const query = "SELECT count() FROM system.processes WHERE user IN ('', 'default')";
    const answer = await client.query({ query, format: "TabSeparated" });
    return (await answer.text()).trim() === "1" ? url : undefined;
  } catch {
    return undefined;
  } finally {
    await client.close();
  }
}

function failedStart(said: string, log: string): Refusal {
  const lastLine = said.trim().split("\n").at(-1) ?? "";
  const cause = FOLDER_IN_USE.test(lastLine) ? "Another ClickHouse holds the data folder." : lastLine.slice(0, 300);
  return new Refusal(`ClickHouse did not start. ${cause} Its log is ${log}`, "unavailable");
}
