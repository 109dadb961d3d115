import { Refusal } from "@/lib/refusal";
import type { ValueRanges } from "@/lib/score";
import { selectOne } from "../clickhouse/select";
import { type Sql, sql } from "../clickhouse/sql";
import type { StoredDataset } from "./catalogue";
import { selectRows } from "./select-rows";

/** The least and the most of each value, or nothing where no billboard states it. */
export type StoredRanges = Record<"reachRange" | "costRange", number[]>;

export function measureRanges(rows: Sql): Promise<StoredRanges> {
  const selectRange = (value: Sql): Sql => sql`if(count(${value}) = 0, [], [min(${value}), max(${value})])`;
  return selectOne(
    sql`SELECT ${selectRange(sql`reach`)} AS reachRange, ${selectRange(sql`cost`)} AS costRange FROM billboards WHERE ${rows}`,
  );
}

/** The datasets' ranges together, and their currency: costs in different ones must never be summed or ranked. */
export async function readRangesAndCurrency(
  datasets: StoredDataset[],
): Promise<{ ranges: ValueRanges; currency: string }> {
  const stored = await Promise.all(
    datasets.map((dataset) => (dataset.revision === 0 ? dataset : measureRanges(selectRows([dataset])))),
  );
  const [first, ...others] = datasets.filter((_, index) => stored[index]?.costRange.length);
  const other = others.find((dataset) => dataset.currency !== first?.currency);
  if (first && other) {
    const priced = ({ name, currency }: StoredDataset): string =>
      `"${name}" is priced in ${currency || "an unstated currency"}`;
    throw new Refusal(`${priced(first)} and ${priced(other)}. Search them apart, or give them one currency.`);
  }
  const span = (ends: number[]): [number, number] | null =>
    ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : null;
  return {
    ranges: {
      reach: span(stored.flatMap(({ reachRange }) => reachRange)),
      cost: span(stored.flatMap(({ costRange }) => costRange)),
    },
    currency: first?.currency ?? "",
  };
}
