import { CAUSES, type ExcludedBillboard, type UncoveredPlace } from "@/lib/coverage";
import { type Dataset, getCommonName } from "@/lib/dataset";
import { describePlaces } from "@/lib/describe-places";
import { distinctNames } from "@/lib/distinct-names";
import { exclusionText } from "@/lib/exclusion";
import { isOfferField, listUsedFields } from "@/lib/fields";
import { filterText } from "@/lib/filter";
import { findLeftoverField } from "@/lib/find-leftover-field";
import { getFlight } from "@/lib/flight";
import type { PlannedBillboard } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import { hasOwnRadii, radiusRuleText } from "@/lib/radius-rule";
import { computeCpm, type Weights } from "@/lib/score";
import type { Question } from "@/lib/search-request";
import type { Billboard, NearestPlace } from "@/lib/search-result";
import type { ExportCell } from "./csv-file";
import { nameKeptColumns } from "./name-kept-columns";
import type { Sheet } from "./xlsx-file";

export type Column<Row> = [header: string, value: (row: Row) => ExportCell];
type Batches<Row> = AsyncIterable<Row[]> | Row[][];

export const rounded = (value: number | null, decimals: number): number | null =>
  value === null ? null : Number(value.toFixed(decimals));

export function buildSheet<Row>(name: string, columns: Column<Row>[], source: Batches<Row>): Sheet {
  async function* batches(): AsyncGenerator<ExportCell[][]> {
    for await (const rows of source) yield rows.map((row) => columns.map(([, value]) => value(row)));
  }
  return { name, headers: distinctNames(columns.map(([header]) => header)), batches: batches() };
}

const own = <Row, Key extends keyof Row & string>(...keys: Key[]): Column<Row>[] =>
  keys.map((key) => [key, (row) => row[key] as ExportCell]);

/** With one radius for all, the summary states it. */
const ifOwnRadii = <Row>({ radiusRules, radiusColumn }: Question, column: Column<Row>): Column<Row>[] =>
  radiusRules?.length || radiusColumn ? [column] : [];

/** Plans that an earlier release saved lack the optional figures. */
export type PricedBillboard = Pick<
  PlannedBillboard,
  "cost" | "availability" | "setupPrice" | "cycle" | "otherOffers"
> & {
  mediaPrice?: number | null | undefined;
};

export type ExportedBillboard = Billboard &
  NearestPlace &
  PricedBillboard & { score: number | null; extra: Record<string, string> };

export type ExportedDataset = Pick<Dataset, "name" | "extraColumns" | "offerFields" | "columnNames" | "fieldHeaders">;

/** `last` follow the kept columns, since scripts may rely on where those are. */
export function billboardExportColumns(
  question: Question,
  currency: string,
  synthetic: boolean,
  datasets: ExportedDataset[],
  last: Column<ExportedBillboard>[],
): Column<ExportedBillboard>[] {
  const columns: Column<ExportedBillboard>[] = [
    ...own<ExportedBillboard, keyof Billboard>("id", "name", "lat", "lon"),
    ["score", ({ score }) => rounded(score, 1)],
    ...own<ExportedBillboard, keyof Billboard>("reach", "cost"),
    ["currency", () => currency],
    ["cpm", (row) => rounded(computeCpm(row), 2)],
    ["nearest place id", (row) => row.nearestPlaceId],
    ["nearest place", (row) => row.nearestPlaceName],
    ["distance m", (row) => rounded(row.distanceM, 1)],
    ...ifOwnRadii<ExportedBillboard>(question, [
      "nearest place radius m",
      (row) => rounded(row.nearestPlaceRadiusM ?? null, 1),
    ]),
    ...own<ExportedBillboard, keyof Billboard>("format", "vendor", "market", "dataset"),
    ...(synthetic ? [["data", () => "synthetic"] as Column<ExportedBillboard>] : []),
    ...listUsedFields("billboards", datasets)
      .filter(isOfferField)
      .map((field): Column<ExportedBillboard> => [field, (row) => row[field] ?? null]),
  ];
  const kept = listKeptColumns(datasets);
  const ownHeaders = [...columns, ...last].map(([header]) => header);
  const headers = nameKeptColumns("billboards", ownHeaders, [...kept.keys()]);
  const keptColumns = [...kept.values()].map(
    (sources, index): Column<ExportedBillboard> => [
      headers[index] ?? "",
      ({ dataset, extra }) => {
        const header = sources.get(dataset);
        return header !== undefined && Object.hasOwn(extra, header) ? (extra[header] ?? "") : "";
      },
    ],
  );
  return [...columns, ...keptColumns, ...last];
}

/** By the name that datasets share for a column, its header in each of them. */
function listKeptColumns(datasets: ExportedDataset[]): Map<string, Map<string, string>> {
  const kept = new Map<string, Map<string, string>>();
  for (const dataset of datasets) {
    for (const header of dataset.extraColumns) {
      const leftover = findLeftoverField(dataset, header);
      const common = leftover ? `${leftover} note` : getCommonName(dataset, header);
      // Two columns of one dataset are never merged.
      const name =
        common !== header && (dataset.extraColumns.includes(common) || kept.get(common)?.has(dataset.name))
          ? header
          : common;
      kept.set(name, (kept.get(name) ?? new Map()).set(dataset.name, header));
    }
  }
  return kept;
}

export function uncoveredSheet(
  question: Question & Pick<PlanRequest, "priority">,
  source: Batches<UncoveredPlace>,
): Sheet {
  const columns: Column<UncoveredPlace>[] = [
    ...own<UncoveredPlace, keyof UncoveredPlace>("id", "name", "lat", "lon"),
    ["cause", ({ cause }) => CAUSES[cause]],
    ["radius that would cover it, m", ({ coverRadiusM }) => (coverRadiusM == null ? null : Math.ceil(coverRadiusM))],
    ...ifOwnRadii<UncoveredPlace>(question, [
      "its radius, m",
      (place) => rounded(place.radiusM ?? question.radiusM, 1),
    ]),
  ];
  if (question.priority?.length) columns.push(["priority", ({ isPriority }) => (isPriority ? "yes" : "")]);
  return buildSheet("Uncovered places", columns, source);
}

export function excludedSheet(source: Batches<ExcludedBillboard>): Sheet {
  const columns: Column<ExcludedBillboard>[] = [
    ...own<ExcludedBillboard, keyof Billboard>("id", "name", "lat", "lon", "dataset"),
    ["excluded by place id", (row) => row.nearestPlaceId],
    ["excluded by", (row) => row.nearestPlaceName],
    ["distance m", (row) => rounded(row.distanceM, 1)],
  ];
  return buildSheet("Exclusions", columns, source);
}

export function summarySheet(request: Question & Weights, synthetic: boolean, figures: [string, ExportCell][]): Sheet {
  const { placeFilters = [], radiusRules = [], radiusColumn } = request;
  const flight = getFlight(request);
  const rows: [string, ExportCell][] = [
    ["Data", synthetic ? "Synthetic demo data" : null],
    ["Places", describePlaces(request)],
    ["Place filters", placeFilters.map(filterText).join("; ")],
    ["Area of places", request.placeArea ? "Drawn on the map" : null],
    ["Billboard datasets", request.billboards.join(", ")],
    ["Radius column", radiusColumn ?? null],
    ["Radius rules", radiusRules.map(radiusRuleText).join("; ")],
    [hasOwnRadii(request) ? "Radius of other places, m" : "Radius, m", rounded(request.radiusM, 1)],
    ["Reach weight", request.reachWeight],
    ["Cost weight", request.costWeight],
    ["Closeness weight", request.closenessWeight || null],
    ["Filters", request.filters.map(filterText).join("; ")],
    ["Area", request.area ? "Drawn on the map" : null],
    ["Exclusions (not a compliance check)", request.exclusions.map(exclusionText).join("; ")],
    ["Flight start", flight?.from ?? null],
    ["Flight end", flight?.to ?? null],
    ...figures,
  ];
  return {
    name: "Summary",
    headers: ["Nearboard", "Value"],
    batches: [rows.filter(([, value]) => value !== null && value !== "")],
  };
}
