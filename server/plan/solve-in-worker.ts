import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { processWide } from "../process-wide";
import { startWorker } from "../start-worker";
import type { Conflict, Effort, Problem, Solution } from "./solver/problem";

const IDLE_MS = 600_000;
/** A worker that has solved a larger problem holds too much memory to keep. */
const MAX_KEPT_PAIRS = 200_000;

/** Compiling HiGHS takes longer than solving a city's brief, so a worker is kept for the next plan. */
const idle = processWide<{ worker?: Worker | undefined; timer?: NodeJS.Timeout }>("idle solver", () => ({}));

/** On a thread of its own, so that no search waits for it. */
export async function solveInWorker(
  problem: Problem,
  effort: Effort,
  signal?: AbortSignal,
): Promise<Solution | Conflict> {
  signal?.throwIfAborted();
  const worker = takeIdle() ?? startWorker("plan-worker");
  let isKept = false;
  try {
    worker.ref();
    worker.postMessage({ problem, effort });
    const [solution] = await once(worker, "message", { signal });
    isKept = !idle.worker && problem.places.length <= MAX_KEPT_PAIRS;
    return solution;
  } finally {
    if (isKept) {
      worker.unref();
      idle.worker = worker;
      idle.timer = setTimeout(() => takeIdle()?.terminate(), IDLE_MS).unref();
    } else await worker.terminate();
  }
}

function takeIdle(): Worker | undefined {
  const { worker } = idle;
  clearTimeout(idle.timer);
  idle.worker = undefined;
  return worker;
}
