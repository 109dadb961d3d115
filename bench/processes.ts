import { type ChildProcess, execFile, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { dataFolder, packagePath } from "@/server/folders";
import { sum } from "./statistics";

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
  // Before any scratch folder that it writes to is removed.
  process.prependOnceListener("exit", kill);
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

const scratchFolders: string[] = [];
process.once("exit", () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
});

/** A folder that goes when this process ends. */
export function makeScratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "nearboard-bench-"));
  scratchFolders.push(folder);
  return folder;
}

export interface CommandOptions {
  /** Its data folder, if not the benchmark's. */
  folder?: string;
  input?: string;
  signal?: AbortSignal;
}

/** Runs one of Nearboard's commands. `output` is what it printed, and rejects if it fails. */
export function startCommand(
  args: string[],
  { folder = dataFolder(), input = "", signal }: CommandOptions = {},
): { pid: number | undefined; output: Promise<string> } {
  const options = { env: { ...process.env, NEARBOARD_DATA: folder }, maxBuffer: 2 ** 30, signal };
  const running = promisify(execFile)(process.execPath, [packagePath("dist", "cli.js"), ...args], options);
  running.child.stdin?.end(input);
  return { pid: running.child.pid, output: running.then(({ stdout }) => stdout) };
}

export const runCommand = (args: string[], options?: CommandOptions): Promise<string> =>
  startCommand(args, options).output;

/** Resident memory. Only Linux says. */
export function memoryMb(pid: number | undefined): number {
  const path = `/proc/${pid}/status`;
  return existsSync(path) ? Number(/VmRSS:\s*(\d+)/.exec(readFileSync(path, "utf8"))?.[1]) / 1024 : Number.NaN;
}

const engineStatus = (): string => join(dataFolder(), "engine", "store", "status");

export const enginePid = (): number => Number(/PID: (\d+)/.exec(readFileSync(engineStatus(), "utf8"))?.[1]);

/** An engine ends a moment after its last user. */
export async function waitForEngineToEnd(): Promise<void> {
  if (!existsSync(engineStatus())) return;
  const pid = enginePid();
  await whenReady(async () => {
    if (memoryMb(pid) > 0) throw new Error("The engine is still running: something else is using the data folder.");
  });
}

/** The most memory that the processes held while `work` ran. */
export async function peakMemoryMb(
  pids: (number | undefined)[],
  work: () => Promise<unknown>,
): Promise<{ together: number; each: number[] }> {
  const peak = { together: 0, each: pids.map(() => 0) };
  const sampler = setInterval(() => {
    const now = pids.map((pid) => memoryMb(pid) || 0);
    peak.together = Math.max(peak.together, sum(now));
    peak.each = now.map((held, index) => Math.max(held, peak.each[index] ?? 0));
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
