import { addAbortListener } from "node:events";
import { PAGE_SIZE } from "@/lib/search-request";
import { snapshotEntry } from "../datasets/catalogue";
import { requireAllRows } from "../datasets/require-all-rows";
import { processWide } from "../process-wide";
import { chooseAncestorRing, type Found, LOCAL_RADIUS_M, type Probe, type Target } from "./probe";
import { queryProbe } from "./query-probe";
import { queryProbes } from "./query-probes";

const MAX_BATCH = 1000;

interface Waiting {
  probe: Probe;
  signal: AbortSignal | undefined;
  resolve: (found: Found) => void;
  reject: (error: unknown) => void;
}

const queues = processWide("waiting probes", () => new Map<string, Waiting[]>());

/** A small probe goes at once, unless a like one is under way. Those that wait for it then share one query. */
export async function sendProbe(target: Target, probe: Probe, signal?: AbortSignal): Promise<Found> {
  if (probe.radiusM > LOCAL_RADIUS_M || probe.limit > PAGE_SIZE)
    return (await answer(target, [probe], signal))[0] as Found;
  const key = JSON.stringify([snapshotEntry(target.dataset), target.conditions, chooseAncestorRing(probe.radiusM)]);
  return new Promise((resolve, reject) => {
    const waiting = { probe, signal, resolve, reject };
    const queue = queues.get(key);
    if (queue) queue.push(waiting);
    else void drain(key, target, [waiting]);
  });
}

async function drain(key: string, target: Target, queue: Waiting[]): Promise<void> {
  queues.set(key, queue);
  while (queue.length > 0) await answerBatch(target, queue.splice(0, MAX_BATCH));
  queues.delete(key);
}

/** Its query stops once every caller has left. */
async function answerBatch(target: Target, taken: Waiting[]): Promise<void> {
  for (const { signal, reject } of taken) if (signal?.aborted) reject(signal.reason);
  const batch = taken.filter(({ signal }) => !signal?.aborted);
  if (batch.length === 0) return;
  const controller = new AbortController();
  let staying = batch.length;
  const listening = batch.map(({ signal, reject }) => {
    const leave = (): void => {
      reject(signal?.reason);
      if (--staying === 0) controller.abort();
    };
    return signal && addAbortListener(signal, leave);
  });
  try {
    const found = await answer(
      target,
      batch.map(({ probe }) => probe),
      controller.signal,
    );
    for (const [index, { resolve }] of batch.entries()) resolve(found[index] as Found);
  } catch (error) {
    for (const { reject } of batch) reject(error);
  } finally {
    for (const listener of listening) listener?.[Symbol.dispose]();
  }
}

async function answer(target: Target, probes: Probe[], signal?: AbortSignal): Promise<Found[]> {
  await requireAllRows([target.dataset], signal);
  const [first, second] = probes;
  return first && !second ? [await queryProbe(target, first, signal)] : queryProbes(target, probes, signal);
}
