// A plan is held in memory, and outlives the rows that it was solved on, so its grid needs no query.

import { parseAmount } from "@/lib/amount";
import { isInsideArea } from "@/lib/geo/area";
import {
  FOUND_FIELDS,
  type GridRow,
  type GridSelectionRequest,
  type GridSort,
  type GridSubtotals,
  type GridView,
  type Grouping,
  listSoughtWords,
  MAX_GROUPS,
  type Subtotal,
  toWordPattern,
} from "@/lib/grid";
import type { PlanSource } from "@/lib/plan";
import { parseDateCell, typeColumns } from "../datasets/type-column";
import { loadPlan } from "../plan/load-plan";

type PlanRow = GridRow & { price: number; impressions: number | null };
type Value = string | number | null | undefined;

const collator = new Intl.Collator("en", { numeric: true });

/** The plan's rows that a grid shows, in the plan's own order. */
export async function listPlanRows(
  source: PlanSource,
  { find, group, area }: Omit<GridView, "source"> & Pick<GridSelectionRequest, "area">,
): Promise<PlanRow[]> {
  const { plan, request } = await loadPlan(source);
  const words = listSoughtWords(find);
  const tests = words.map((word): ((text: string) => boolean) => {
    const source = toWordPattern(word, words);
    const pattern = source && new RegExp(source);
    return (text) => (pattern ? pattern.test(text) : text.includes(word));
  });
  const isFound = (row: PlanRow): boolean => {
    const texts = [...FOUND_FIELDS.map((field) => row[field] ?? ""), ...Object.values(row.extra)];
    return tests.every((test) => texts.some((text) => test(text.toLowerCase())));
  };
  return plan.billboards
    .map((billboard, index) => {
      const impressions = billboard.reach && billboard.reach * request.weeks;
      return { ...billboard, rank: index + 1, impressions, cpm: impressions && (1000 * billboard.price) / impressions };
    })
    .filter(
      (row) =>
        (!group || row[group.by] === group.label) &&
        (!area || isInsideArea(row, area)) &&
        (!words.length || isFound(row)),
    );
}

export function sortPlanRows(rows: PlanRow[], { column, isDescending }: GridSort): PlanRow[] {
  const compare = (a: Value, b: Value): number => {
    const [lacksA, lacksB] = [(a ?? "") === "", (b ?? "") === ""];
    if (lacksA || lacksB) return Number(lacksA) - Number(lacksB);
    const order = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
    return isDescending ? -order : order;
  };
  const read = typeof column === "object" ? readCells(rows, column.header) : readColumn(column);
  return rows
    .map((row) => ({ row, values: read(row) }))
    .sort(({ values: a }, { values: b }) => compare(a[0], b[0]) || compare(a[1], b[1]))
    .map(({ row }) => row);
}

function readColumn(column: Exclude<GridSort["column"], object>): (row: PlanRow) => Value[] {
  if (column === "cost") return (row) => [row.negotiatedCost ?? row.cost];
  if (column === "setupCost") return (row) => [row.setupPrice ?? row.setupCost];
  if (column === "isPinned") return (row) => [row.isPinned ? 1 : null];
  return (row) => [(row as PlanRow & Record<string, Value>)[column] as Value];
}

/** The number or the day that a cell spells, where the column holds those, and then its text. */
function readCells(rows: PlanRow[], header: string): (row: PlanRow) => Value[] {
  const getCell = ({ extra }: PlanRow): string => (Object.hasOwn(extra, header) ? (extra[header] as string) : "");
  const cells = [...new Set(rows.map(getCell))].filter(Boolean);
  const [{ type, decimal, order } = { type: "text" }] = Object.values(typeColumns([{ header, cells, hasCode: 0 }], {}));
  const readValue = (cell: string): Value => {
    if (type === "date") return parseDateCell(cell)?.[order === "month-first" ? order : "day-first"];
    const amount = type === "number" ? parseAmount(cell.replace(/[^\d.,]/g, ""))?.[decimal ?? "point"] : undefined;
    return amount && /^\D*[-−]/.test(cell) ? -amount : amount;
  };
  return (row) => [readValue(getCell(row)), getCell(row)];
}

export function subtotalPlanRows(rows: PlanRow[], by: Grouping | undefined): GridSubtotals {
  const members = new Map<string, PlanRow[]>();
  for (const row of by ? rows : []) {
    const label = row[by as Grouping];
    if (!members.get(label)?.push(row)) members.set(label, [row]);
  }
  const groups = [...members]
    .map(([label, group]) => ({ label, ...sumRows(group) }))
    .sort(
      (a, b) => (b.spend ?? 0) - (a.spend ?? 0) || b.billboards - a.billboards || collator.compare(a.label, b.label),
    );
  return { total: sumRows(rows), groups: groups.slice(0, MAX_GROUPS), groupCount: groups.length };
}

function sumRows(rows: PlanRow[]): Subtotal {
  const sumPrices = (some: PlanRow[]): number =>
    some.reduce((sum, { price }) => sum + Math.round(100 * price), 0) / 100;
  const counted = rows.filter(({ impressions }) => impressions);
  const impressions = counted.reduce((sum, row) => sum + (row.impressions ?? 0), 0) || null;
  return {
    billboards: rows.length,
    spend: sumPrices(rows),
    impressions,
    cpm: impressions && (1000 * sumPrices(counted)) / impressions,
  };
}
