import { LRUCache } from "lru-cache";
import { Refusal } from "@/lib/refusal";
import type { ValueRanges } from "@/lib/score";
import { selectOne } from "../clickhouse/select";
import { type Sql, sql } from "../clickhouse/sql";
import { processWide } from "../process-wide";
import type { VersionRecord } from "../records/record-types";
import type { StoredDataset } from "./catalogue";
import { selectAddedRows, selectRows } from "./select-rows";

export type StoredRanges = Pick<VersionRecord, "reachRange" | "costRange" | "rangeKeys">;

export function measureRanges(rows: Sql): Promise<StoredRanges> {
  const selectRange = (value: Sql): Sql => sql`if(count(${value}) = 0, [], [min(${value}), max(${value})])`;
  const selectKeys = (value: Sql): Sql => sql`argMin(key, ${value}), argMax(key, ${value})`;
  return selectOne(sql`
    SELECT ${selectRange(sql`reach`)} AS reachRange, ${selectRange(sql`cost`)} AS costRange,
      arrayFilter(held -> held IS NOT NULL, [${selectKeys(sql`reach`)}, ${selectKeys(sql`cost`)}]) AS rangeKeys
    FROM billboards WHERE ${rows}`);
}

/** By version, the ranges that its last full scan found. */
const scanned = processWide("scanned ranges", () => new LRUCache<number, Measured>({ max: 1000 }));

type Measured = StoredRanges & { revision: number };

/** Ranges that together span the dataset's. Earlier ones hold until an edit removes a row at one of their ends. */
async function readRanges(dataset: StoredDataset): Promise<StoredRanges[]> {
  const { version, revision, edits } = dataset;
  if (revision === 0) return [dataset];
  const stillHolds = (earlier: Measured | undefined): boolean =>
    earlier?.rangeKeys !== undefined &&
    earlier.revision <= revision &&
    !edits.some(({ removes }) => removes !== null && earlier.rangeKeys?.includes(removes));
  const earlier = [{ ...dataset, revision: 0 }, scanned.get(version)].find(stillHolds);
  if (earlier?.revision === revision) return [earlier];
  if (earlier) return [earlier, await measureRanges(selectAddedRows([dataset]))];
  const ranges = await measureRanges(selectRows([dataset]));
  scanned.set(version, { ...ranges, revision });
  return [ranges];
}

/** The datasets' ranges together, and their currency: costs in different ones must never be summed or ranked. */
export async function readRangesAndCurrency(
  datasets: StoredDataset[],
): Promise<{ ranges: ValueRanges; currency: string }> {
  const each = await Promise.all(datasets.map(readRanges));
  const stored = each.flat();
  const [first, ...others] = datasets.filter((_, index) => each[index]?.some(({ costRange }) => costRange.length > 0));
  const other = others.find((dataset) => dataset.currency !== first?.currency);
  if (first && other) {
    const priced = ({ name, currency }: StoredDataset): string =>
      `"${name}" is priced in ${currency || "an unstated currency"}`;
    throw new Refusal(
      `${priced(first)} and ${priced(other)}. Search them apart, or ${first.currency && other.currency ? "correct a currency under Rename, on the Datasets page" : "give them one currency"}.`,
    );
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
