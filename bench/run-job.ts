import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Job } from "./worker";

let worker: ChildProcess | undefined;

/** Runs a job in the worker, starting one if need be. A worker whose job fails or outlasts `signal` is ended. */
export async function runJob<Value>(job: Job, signal?: AbortSignal): Promise<Value> {
  // Its output goes to standard error.
  worker ??= fork(new URL("worker.js", import.meta.url), { serialization: "advanced", stdio: ["ignore", 2, 2, "ipc"] });
  const settled = new AbortController();
  const options = { signal: signal ? AbortSignal.any([signal, settled.signal]) : settled.signal };
  try {
    worker.send(job);
    const crash = once(worker, "exit", options).then(() => Promise.reject(new Error("it failed")));
    const [value] = await Promise.race([once(worker, "message", options), crash]);
    return value;
  } catch (error) {
    await endWorker();
    throw signal?.aborted ? new Error("it ran out of time") : error;
  } finally {
    settled.abort();
  }
}

/** The engine ends with it, as its last user. */
export async function endWorker(): Promise<void> {
  const ending = worker;
  worker = undefined;
  if (ending?.kill()) await once(ending, "exit");
}
