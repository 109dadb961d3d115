import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { Refusal } from "@/lib/refusal";
import { processWide } from "../process-wide";

/** Queries queue by lane, so that a ranked list or a look-up never waits behind totals, nor totals behind side panels. */
export type Lane = "lookup" | "small" | "list" | "heavy" | "spare";

const MAX_WAITING = 1200;
/** A query that runs longer than this moves aside, so that it holds up no lane. */
const OVERDUE_MS = 700;

/** How long a side panel gives way to lists, totals and maps. */
const MAX_YIELD_MS = 10_000;

const lanes = processWide<Record<Lane | "overdue", PQueue>>("lanes", () => ({
  lookup: new PQueue({ concurrency: 4 }),
  small: new PQueue({ concurrency: 4 }),
  list: new PQueue({ concurrency: 3 }),
  heavy: new PQueue({ concurrency: 2 }),
  spare: new PQueue({ concurrency: 1 }),
  overdue: new PQueue({ concurrency: 4 }),
}));

const isBusy = (): boolean => lanes.list.size + lanes.heavy.size > 0;

/** While others wait, a second thread only adds its overhead. 0 takes every core. */
export const countThreads = (): number => (isBusy() ? 1 : 0);

const arrivals = processWide("arrivals", () => new WeakMap<AbortSignal, number>());

/** An answer takes several queries in turn. Each keeps its caller's first place, and does not go to the back again. */
export function findPriority(caller: AbortSignal | undefined): number {
  const arrival = (caller && arrivals.get(caller)) ?? performance.now();
  if (caller) arrivals.set(caller, arrival);
  return -arrival;
}

export function runInLane<Result>(
  lane: Lane,
  { signal, priority }: { signal: AbortSignal | undefined; priority: number },
  work: () => Promise<Result>,
): Promise<Result> {
  if (lanes[lane].size >= MAX_WAITING) throw new Refusal("Nearboard is busy. Try again in a moment.", "busy");
  const queuedAt = Date.now();
  return new Promise((resolve, reject) => {
    // Work that has begun ends by its own signal, and keeps its slot until then.
    const waiting = new AbortController();
    const leave = (): void => waiting.abort(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", leave, { once: true });
    const holdSlot = async (): Promise<unknown> => {
      if (lane === "spare") await waitForLull(queuedAt + MAX_YIELD_MS);
      if (waiting.signal.aborted) return;
      signal?.removeEventListener("abort", leave);
      return untilDoneOrAside(work().then(resolve, reject));
    };
    lanes[lane].add(holdSlot, { signal: waiting.signal, priority }).catch(reject);
  });
}

async function waitForLull(deadline: number): Promise<void> {
  while (isBusy() && Date.now() < deadline) await sleep(50);
}

function untilDoneOrAside(done: Promise<void>): Promise<void> {
  return new Promise((free) => {
    const moveAside = (): Promise<void> => {
      free();
      return done;
    };
    const timer = setTimeout(() => lanes.overdue.add(moveAside), OVERDUE_MS);
    void done.then(() => {
      clearTimeout(timer);
      free();
    });
  });
}
