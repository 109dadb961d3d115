import { forgetAnswers } from "@/server/clickhouse/cached-query";
import { selectFresh } from "@/server/clickhouse/select";
import { sql } from "@/server/clickhouse/sql";
import { forgetScratchTables } from "@/server/datasets/scratch-cache";
import { quantile, sum } from "./statistics";

export interface Timed<Value> {
  ms: number;
  value: Value;
}

export async function timed<Value>(work: () => Promise<Value>): Promise<Timed<Value>> {
  const start = performance.now();
  const value = await work();
  return { ms: performance.now() - start, value };
}

/** The median of up to five runs: fewer once they have taken two seconds in all. */
export async function repeated<Value>(work: () => Promise<Value>, before?: () => Promise<void>): Promise<Timed<Value>> {
  const times: number[] = [];
  for (;;) {
    await before?.();
    const { ms, value } = await timed(work);
    times.push(ms);
    // Of an even number of runs, the quicker middle one counts, since the first was cold.
    if (times.length === 5 || sum(times) > 2000) return { ms: quantile(times, 0.499), value };
  }
}

/** Leaves no answer and no scratch table that could help the next search. */
export async function forgetEverything(): Promise<void> {
  forgetAnswers();
  forgetScratchTables();
}

/** Timed with no answer and no scratch table. One run goes first, untimed, in which a new engine loads its datasets. */
export async function cold<Value>(work: () => Promise<Value>): Promise<Timed<Value>> {
  await work();
  return repeated(work, forgetEverything);
}

/** The least that any answer can take: a query that reads nothing, through Nearboard's own client. */
export const timeEmptyQuery = async (): Promise<number> => (await timed(() => selectFresh(sql`SELECT 1`))).ms;
