import { negotiatedPrice } from "@/lib/billboard-choice";
import type { ExcludedBillboard, UncoveredPlace } from "@/lib/coverage";
import { describePlaces } from "@/lib/describe-places";
import type { EXPORT_FORMATS, ExportSource } from "@/lib/export";
import type { PlannedBillboard, PlanSource } from "@/lib/plan";
import { isRefusal } from "@/lib/refusal";
import { cpmOf, scoreOf } from "@/lib/score";
import type { SearchRequest } from "@/lib/search-request";
import { excludedQuery } from "../coverage/excluded-billboards";
import { uncoveredQuery } from "../coverage/uncovered-places";
import { streamRecords } from "../db/select";
import { sql } from "../db/sql";
import { planOf } from "../plan/saved-plans";
import { describedRows } from "../search/described-rows";
import { meritSql, TIE_ORDER } from "../search/merit";
import { resolveScope } from "../search/resolve-scope";
import type { Scope } from "../search/scope";
import { totalsOf } from "../search/totals";
import { csvFile } from "./csv-file";
import type { ExportFile } from "./export-file";
import { geojsonFile } from "./geojson-file";
import {
  billboardExportColumns,
  type Column,
  type ExportedBillboard,
  excludedSheet,
  rounded,
  sheetOf,
  summarySheet,
  uncoveredSheet,
} from "./report-sheets";
import { type Sheet, xlsxFile } from "./xlsx-file";

interface Report {
  name: string;
  billboards: Sheet;
  /** The workbook's sheets, in order. Only a workbook pays for the others. */
  workbook(): Promise<Sheet[]>;
}

export async function exportReport(
  { format, source }: { format: (typeof EXPORT_FORMATS)[number]; source: ExportSource },
  signal?: AbortSignal,
): Promise<ExportFile> {
  const { name, billboards, workbook } = await ("search" in source
    ? searchReport(source.search, signal)
    : planReport(source.plan, signal));
  if (format === "xlsx") return xlsxFile(name, await workbook());
  return format === "csv" ? csvFile(name, billboards.headers, billboards.batches) : geojsonFile(name, billboards);
}

async function searchReport(request: SearchRequest, signal: AbortSignal | undefined): Promise<Report> {
  const scope = await resolveScope(request, signal);
  const { currency, ranges, billboardSets } = scope;
  const { synthetic } = scope.placeSet;
  const query = sql`SELECT * FROM (${await describedRows(scope)}) ORDER BY ${meritSql(request, ranges)?.tuple ?? sql`()`}, distanceM, ${TIE_ORDER}`;
  async function* ranked(): AsyncGenerator<(ExportedBillboard & { rank: number })[]> {
    let rank = 0;
    for await (const rows of streamRecords<ExportedBillboard>(query, signal))
      yield rows.map((row) => ({ ...row, rank: ++rank, score: scoreOf(row, request, ranges) }));
  }
  const extraColumns = [...new Set(billboardSets.flatMap((dataset) => dataset.extraColumns))];
  const billboards = sheetOf(
    "Billboards",
    [["rank", ({ rank }) => rank], ...billboardExportColumns(currency, synthetic, extraColumns)],
    ranked(),
  );
  return {
    name: `Billboards near ${describePlaces(request)}`,
    billboards,
    async workbook() {
      const totals = await totalsOf(scope);
      const summary = summarySheet(request, synthetic, [
        ["Matches", totals.matched],
        ["Missed by the chosen ring", totals.missed ?? null],
        ["Places chosen", scope.placeCount],
        ["Places covered", totals.placesCovered],
        ["Weekly impressions", totals.weeklyImpressions],
        ["Four-week cost", totals.cost],
        ["Currency", currency],
        ["CPM", rounded(totals.cpm, 2)],
        ["Matches with an unknown reach", totals.unknownReach],
        ["Matches with an unknown cost", totals.unknownCost],
      ]);
      return [
        summary,
        billboards,
        uncoveredSheet(streamRecords<UncoveredPlace>(await uncoveredQuery(scope), signal)),
        await exclusionsOf(scope),
      ];
    },
  };
}

async function planReport(source: PlanSource, signal: AbortSignal | undefined): Promise<Report> {
  const { name, request, plan } = await planOf(source, signal);
  const { weeks } = request;
  const inBatches = <Row>(rows: Row[]): Row[][] =>
    Array.from({ length: Math.ceil(rows.length / 1000) }, (_, index) => rows.slice(1000 * index, 1000 * (index + 1)));
  const extraColumns = [...new Set(plan.billboards.flatMap(({ extra }) => Object.keys(extra)))];
  const columns: Column<PlannedBillboard>[] = billboardExportColumns(plan.currency, plan.synthetic, extraColumns);
  columns.splice(
    7,
    0,
    [`price for ${weeks} weeks`, ({ price }) => price],
    ["places served", ({ serves }) => serves],
    ["pinned", ({ isPinned }) => (isPinned ? "yes" : "")],
  );
  const atTheirPrices = plan.billboards.map((billboard) => ({
    ...billboard,
    cost: negotiatedPrice(request.prices, billboard) ?? billboard.cost,
  }));
  const billboards = sheetOf("Billboards", columns, inBatches(atTheirPrices));
  return {
    name: "saved" in source ? name : `Plan for ${describePlaces(request)}`,
    billboards,
    async workbook() {
      const withReach = plan.billboards
        .filter(({ reach }) => reach !== null)
        .reduce((sum, { price }) => sum + price, 0);
      const summary = summarySheet(request, plan.synthetic, [
        ["Budget", request.budget],
        ["Weeks", weeks],
        ["Goal", request.goal],
        ["Billboards", plan.billboards.length],
        ["Cost", plan.cost],
        ["Currency", plan.currency],
        ["Places chosen", plan.places],
        ["Places covered", plan.placesCovered],
        ["Impressions", plan.impressions],
        ["CPM", rounded(cpmOf({ reach: plan.impressions / 4, cost: withReach }), 2)],
        ["Proven bound", Math.floor(plan.bound)],
      ]);
      // The screened-out billboards can be listed only while the plan's own rows are still stored.
      const scope = await resolveScope({ ...request, snapshot: plan.snapshot }, signal).catch((error) =>
        isRefusal(error) && error.code === "stale" ? undefined : Promise.reject(error),
      );
      const exclusions = scope
        ? await exclusionsOf(scope)
        : {
            name: "Exclusions",
            headers: ["The data has changed since this plan was saved, so its exclusions cannot be listed."],
            batches: [],
          };
      return [summary, billboards, uncoveredSheet(inBatches(plan.uncovered)), exclusions];
    },
  };
}

async function exclusionsOf(scope: Scope): Promise<Sheet> {
  const query = await excludedQuery(scope);
  return excludedSheet(query ? streamRecords<ExcludedBillboard>(query, scope.signal) : []);
}
