import { Refusal } from "@/lib/refusal";
import type { ValueRanges } from "@/lib/score";
import type { StoredDataset } from "../datasets/catalogue";
import { rowsOf } from "../datasets/rows-of";
import { selectOne } from "../db/select";
import { sql } from "../db/sql";

export async function valueRanges(datasets: StoredDataset[]): Promise<ValueRanges> {
  const { reach, cost } = await selectOne<Record<keyof ValueRanges, [number, number] | [null, null]>>(
    sql`SELECT [min(b.reach), max(b.reach)] AS reach, [min(b.cost), max(b.cost)] AS cost FROM billboards AS b WHERE ${rowsOf(datasets)}`,
  );
  return { reach: reach[0] === null ? null : reach, cost: cost[0] === null ? null : cost };
}

/** Costs in different currencies must never be summed or ranked against each other. */
export async function sharedCurrency(datasets: StoredDataset[]): Promise<string> {
  const ranges = await Promise.all(datasets.map((dataset) => valueRanges([dataset])));
  const [first, ...others] = datasets.filter((_, index) => ranges[index]?.cost);
  const other = others.find((dataset) => dataset.currency !== first?.currency);
  if (!first || !other) return first?.currency ?? "";
  const priced = ({ name, currency }: StoredDataset): string =>
    `"${name}" is priced in ${currency || "an unstated currency"}`;
  throw new Refusal(`${priced(first)} and ${priced(other)}. Search them apart, or give them one currency.`);
}
