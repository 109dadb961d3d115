import PQueue from "p-queue";
import { Refusal } from "@/lib/refusal";
import { processWide } from "../process-wide";

/** Queries queue by lane, so that a ranked list or a look-up never waits behind totals. */
export type Lane = "lookup" | "list" | "heavy";

const MAX_WAITING = 1200;
/** A query that runs longer than this moves aside, so that it holds up no lane. */
const OVERDUE_MS = 700;

const lanes = processWide<Record<Lane | "overdue", PQueue>>("lanes", () => ({
  lookup: new PQueue({ concurrency: 4 }),
  list: new PQueue({ concurrency: 2 }),
  heavy: new PQueue({ concurrency: 2 }),
  overdue: new PQueue({ concurrency: 4 }),
}));

export function runInLane<Result>(
  lane: Lane,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  if (lanes[lane].size >= MAX_WAITING) throw new Refusal("Nearboard is busy. Try again in a moment.", "busy");
  return new Promise((resolve, reject) => {
    // Work that has begun ends by its own signal, and keeps its slot until then.
    const waiting = new AbortController();
    const leave = (): void => waiting.abort(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", leave, { once: true });
    const holdSlot = (): Promise<unknown> => {
      signal?.removeEventListener("abort", leave);
      return untilDoneOrAside(work().then(resolve, reject));
    };
    lanes[lane].add(holdSlot, { signal: waiting.signal }).catch(reject);
  });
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
