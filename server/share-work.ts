import { processWide } from "./process-wide";

interface Running {
  result: Promise<unknown>;
  controller: AbortController;
  waiters: number;
}

const inFlight = processWide("work in progress", () => new Map<string, Running>());

/** Runs identical work once, and aborts it when its last waiter has left. */
export async function shareWork<Result>(
  key: string,
  signal: AbortSignal | undefined,
  run: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const running = inFlight.get(key) ?? launch(key, run);
  running.waiters++;
  const leave = (): void => {
    if (--running.waiters > 0) return;
    inFlight.delete(key);
    running.controller.abort();
  };
  signal?.addEventListener("abort", leave, { once: true });
  try {
    const result = await running.result;
    signal?.throwIfAborted();
    return result as Result;
  } finally {
    signal?.removeEventListener("abort", leave);
  }
}

function launch(key: string, run: (signal: AbortSignal) => Promise<unknown>): Running {
  const controller = new AbortController();
  const result = run(controller.signal).finally(() => {
    if (inFlight.get(key) === running) inFlight.delete(key);
  });
  const running: Running = { result, controller, waiters: 0 };
  inFlight.set(key, running);
  return running;
}
