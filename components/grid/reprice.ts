import { qualifiedId } from "@/lib/billboard-choice";
import { counted } from "@/lib/format";
import type { SelectedBillboard } from "@/lib/grid";

/** To a four-week price, by a percentage of the list price, or back to that. */
export type Repricing = { to: number } | { percent: number } | "list";

/** The new four-week price for each name, and a note on the billboards that a percentage cannot be taken of. */
export function findPrices(
  billboards: SelectedBillboard[],
  how: Repricing,
): { prices: Map<string, number | null>; note: string } {
  if (how === "list" || "to" in how)
    return { prices: new Map(billboards.map((row) => [qualifiedId(row), how === "list" ? null : how.to])), note: "" };
  const priced = billboards.filter((row): row is SelectedBillboard & { cost: number } => row.cost !== null);
  const costs = new Map(priced.map((row) => [qualifiedId(row), row.cost]));
  // Rows that repeat an id share one price.
  for (const row of priced) if (costs.get(qualifiedId(row)) !== row.cost) costs.delete(qualifiedId(row));
  const [unpriced, shared] = [
    billboards.length - priced.length,
    priced.filter((row) => !costs.has(qualifiedId(row))).length,
  ];
  const skipped = [
    unpriced > 0 && `${counted(unpriced, "billboard")} with no list price`,
    shared > 0 && `${shared} that share an id but not a price`,
  ].filter(Boolean);
  return {
    prices: new Map(
      [...costs].map(([name, cost]) => [name, how.percent === 0 ? null : Math.round(cost * (100 + how.percent)) / 100]),
    ),
    note: skipped.length > 0 ? `Skipped ${skipped.join(", and ")}` : "",
  };
}

/** Reads "-15", "−15 %" or "+2,5%". No price can fall by more than all of it. */
export function parsePercent(text: string): number | undefined {
  const plain = text.replace(/[\s%]/g, "").replace(/[−–]/, "-");
  const percent = /^[+-]?\d{1,3}([.,]\d\d?)?$/.test(plain) ? Number(plain.replace(",", ".")) : undefined;
  return percent !== undefined && percent >= -100 ? percent : undefined;
}
