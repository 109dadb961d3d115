import { describeAvailability } from "@/lib/availability";
import type { Dataset } from "@/lib/dataset";
import { findSetupCost, formatRate } from "@/lib/describe-offer";
import { nameNearest } from "@/lib/describe-places";
import { type BillboardField, FIELDS, listUsedFields } from "@/lib/fields";
import { formatCount, formatMoney } from "@/lib/format";
import type { GridRow, GridSort, Subtotal } from "@/lib/grid";
import type { Period } from "@/lib/period";
import { getCycle } from "@/lib/terms";
import { formatLength } from "@/lib/units";
import type { RowContext } from "./use-row-context";

export type GridTotal = Subtotal & { setup?: number | undefined };

export interface GridColumn {
  id: string;
  label: string;
  /** What its label leaves unsaid. */
  hint?: string;
  sort: GridSort["column"];
  width: number;
  isNumber?: boolean;
  isLargestFirst?: boolean;
  /** Shown until the user chooses otherwise. */
  isDefault: boolean;
  text(row: GridRow, context: RowContext): string;
  total?(total: GridTotal, context: RowContext): string;
}

type Spec = Partial<GridColumn> & Pick<GridColumn, "width">;
type Amount = number | null | undefined;

export const UNKNOWN = "–";
const show = (value: Amount, format: (value: number) => string): string =>
  value === null || value === undefined ? UNKNOWN : format(value);
export const showCount = (value: Amount): string => show(value, formatCount);
export const showMoney = (value: Amount, { currency }: RowContext): string =>
  show(value, (it) => formatMoney(it, currency));
export const showCpm = (value: Amount, { currency }: RowContext): string =>
  show(value, (it) => formatMoney(it, currency, "rate"));
export const findCycle = (row: GridRow, context: RowContext): Period =>
  row.cycle ?? getCycle(context.findDataset(row.dataset) ?? {});

const number = (label: string, width: number, text: GridColumn["text"], more?: Partial<GridColumn>): Spec => ({
  ...{ label, width, text, isNumber: true },
  ...more,
});

/** The columns that are not just a field's text. */
function listSpecialColumns(isPlan: boolean): Record<string, Spec> {
  const impressions: Partial<GridColumn> = { isLargestFirst: true, total: (total) => showCount(total.impressions) };
  return {
    rank: number("#", 64, (row) => formatCount(row.rank), { hint: isPlan ? "Its number in the plan" : "Its rank" }),
    name: { label: "Billboard", width: isPlan ? 180 : 200 },
    id: { width: 92 },
    vendor: { width: 132 },
    reach: number(
      "Weekly impressions",
      146,
      (row) => showCount(row.reach),
      isPlan ? { isLargestFirst: true } : impressions,
    ),
    cost: number(
      isPlan ? "Rate" : "Price",
      122,
      (row, context) => show(row.cost, (cost) => formatRate(cost, findCycle(row, context), context.currency)),
      {
        hint: "For its vendor's own cycle, and sorted by the price of four weeks",
        total: isPlan
          ? undefined
          : ({ spend }, { currency }) => show(spend, (it) => formatRate(Math.round(it), "4weeks", currency)),
      },
    ),
    setupCost: number(
      "Set-up",
      78,
      (row, context) =>
        showMoney(isPlan ? row.setupPrice : findSetupCost(row, context.findDataset(row.dataset)?.terms), context),
      { hint: "Paid once", total: ({ setup }, context) => (setup === undefined ? "" : showMoney(setup, context)) },
    ),
    cpm: number("CPM", 70, (row, context) => showCpm(row.cpm, context), {
      hint: `The ${isPlan ? "total " : ""}price of a thousand impressions`,
      total: (total, context) => showCpm(total.cpm, context),
    }),
    ...(isPlan && {
      price: number("Total price", 92, (row, context) => showMoney(row.price, context), {
        hint: "For the whole flight, with set-up",
        total: (total, context) => showMoney(total.spend, context),
      }),
      impressions: number("Total impressions", 126, (row) => showCount(row.impressions), {
        hint: "Over the whole flight",
        ...impressions,
      }),
      serves: number("Places served", 112, (row) => showCount(row.serves), { isLargestFirst: true }),
    }),
    distanceM: number("Distance", 84, (row, { units }) => formatLength(row.distanceM, units), {
      hint: "To the nearest place",
    }),
    nearestPlaceName: { label: "Nearest place", width: 150, text: nameNearest },
    availability: { width: 200, text: (row) => (row.availability ? describeAvailability(row.availability) : "") },
    score: number("Score", 72, (row) => show(row.score, (score) => score.toFixed(1)), { isLargestFirst: true }),
    dataset: { label: "Dataset", width: 120 },
    lat: number("Latitude", 96, (row) => row.lat.toFixed(5)),
    lon: number("Longitude", 100, (row) => row.lon.toFixed(5)),
  };
}

const LAST_DEFAULTS = ["distanceM", "nearestPlaceName", "vendor", "format", "market"];
const DEFAULTS = {
  matches: ["rank", "name", "id", "reach", "cost", "cpm", ...LAST_DEFAULTS],
  plan: "rank name id vendor cost price impressions cpm distanceM nearestPlaceName format setupCost serves market".split(
    " ",
  ),
};
/** A phone has room for two columns beside the name. */
const PHONE_FIRST = { matches: ["rank", "name", "cost", "cpm"], plan: ["rank", "name", "price", "cpm"] };
const NEEDS: Record<string, string[]> = { cpm: ["reach", "cost"], impressions: ["reach"], id: ["name"] };

/** What decides which columns there are. */
export interface ColumnFacts {
  isPlan: boolean;
  fields: string[];
  /** The fields that no billboard states. */
  blank: string[];
  headers: string[];
}

/** `sample` is some of the rows, since a dataset does not say if it names a vendor, and a plan outlives its datasets. */
export function gatherColumnFacts(isPlan: boolean, datasets: Dataset[], sample: Partial<GridRow>[]): ColumnFacts {
  const inSample = (field: string): boolean => sample.some((row) => row[field as BillboardField]);
  const isStated = (field: BillboardField): boolean => {
    if (inSample(field)) return true;
    if (field === "setupCost")
      return sample.some((row) => row.setupPrice) || datasets.some((each) => each.offerFields.includes(field));
    if (field === "vendor") return datasets.some(({ fieldHeaders }) => fieldHeaders?.vendor);
    return datasets.some(({ blankFields }) => !blankFields?.includes(field));
  };
  const offerFields = (["availability", "unit", "facing", "size", "photo"] as const).filter(inSample);
  const fields = listUsedFields("billboards", [
    ...datasets,
    { offerFields: [...offerFields, "setupCost"] },
  ]) as BillboardField[];
  const headers = [
    ...datasets.flatMap((each) => each.extraColumns),
    ...sample.flatMap((row) => Object.keys(row.extra ?? {})),
  ];
  return { isPlan, fields, blank: fields.filter((field) => !isStated(field)), headers: [...new Set(headers)] };
}

export function listColumns({ isPlan, fields, blank, headers }: ColumnFacts, isWide: boolean): GridColumn[] {
  const specs = listSpecialColumns(isPlan);
  const kind = isPlan ? "plan" : "matches";
  const defaults = [...(isWide ? [] : PHONE_FIRST[kind]), ...DEFAULTS[kind]];
  const others = Object.keys(specs).filter((id) => !(id in FIELDS));
  const known = [...new Set([...defaults, ...fields, ...others])].map(
    (id): GridColumn => ({
      id,
      label: FIELDS[id as BillboardField]?.label ?? id,
      // Where no billboard has a name, the first column shows the id.
      sort: (id === "name" && blank.includes(id) ? "id" : id) as GridSort["column"],
      width: 124,
      isDefault: defaults.includes(id) && ![id, ...(NEEDS[id] ?? [])].some((field) => blank.includes(field)),
      text: (row) => String(row[id as BillboardField] ?? ""),
      ...specs[id],
    }),
  );
  const own = headers.map(
    (header): GridColumn => ({
      id: `file:${header}`,
      label: header,
      hint: "A column of the file",
      sort: { header },
      width: 132,
      isDefault: false,
      text: ({ extra }) => (Object.hasOwn(extra, header) && extra[header]) || "",
    }),
  );
  return [...known, ...own];
}
