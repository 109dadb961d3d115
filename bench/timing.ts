import { forgetAnswers } from "@/server/clickhouse/cached-query";
import { forgetRadii } from "@/server/search/build-ahead";
import { forgetNearest } from "@/server/search/nearest-store";

export const CAP_MS = 120_000;

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))] ?? Number.NaN;
}

export const median = (values: number[]): number => quantile(values, 0.5);
export const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export async function timed<Value>(work: () => Promise<Value>): Promise<{ ms: number; value: Value }> {
  const start = performance.now();
  const value = await work();
  return { ms: performance.now() - start, value };
}

/** The median of up to five runs: fewer once they have taken four seconds in all. */
export async function repeated<Value>(
  work: () => Promise<Value>,
  before?: () => Promise<void>,
): Promise<{ ms: number; value: Value }> {
  const times: number[] = [];
  for (;;) {
    await before?.();
    const { ms, value } = await timed(work);
    times.push(ms);
    // Of an even number of runs, the quicker middle one counts, since the first was cold.
    if (times.length === 5 || times.reduce((sum, time) => sum + time) > 4000)
      return { ms: quantile(times, 0.499), value };
  }
}

export async function forgetEverything(): Promise<void> {
  forgetAnswers();
  forgetRadii();
  await forgetNearest();
}

/** Timed with none of Nearboard's caches. */
export const uncached = <Value>(work: () => Promise<Value>): Promise<{ ms: number; value: Value }> =>
  repeated(work, forgetEverything);

export const say = (text: string): void => console.error(text);
