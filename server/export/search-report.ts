import type { UncoveredPlace } from "@/lib/coverage";
import { describePlaces } from "@/lib/describe-places";
import { computeScore } from "@/lib/score";
import type { SearchRequest } from "@/lib/search-request";
import { streamRecords } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { uncoveredQuery } from "../coverage/uncovered-places";
import { describedRows, orderMatches, queryTotals, resolveScope } from "../search";
import { buildExclusionsSheet, type Report } from "./report";
import {
  billboardExportColumns,
  buildSheet,
  type ExportedBillboard,
  rounded,
  summarySheet,
  uncoveredSheet,
} from "./report-sheets";

export async function searchReport(request: SearchRequest, signal: AbortSignal | undefined): Promise<Report> {
  const scope = await resolveScope(request, signal);
  const { currency, ranges, billboardSets } = scope;
  const { synthetic } = scope.circles.placeSet;
  const query = sql`SELECT * FROM (${await describedRows(scope)}) ORDER BY ${orderMatches(request, ranges)}`;
  async function* ranked(): AsyncGenerator<(ExportedBillboard & { rank: number })[]> {
    let rank = 0;
    for await (const rows of streamRecords<ExportedBillboard>(query, signal))
      yield rows.map((row) => ({ ...row, rank: ++rank, score: computeScore(row, request, ranges) }));
  }
  const billboards = buildSheet(
    "Billboards",
    [["rank", ({ rank }) => rank], ...billboardExportColumns(request, currency, synthetic, billboardSets)],
    ranked(),
  );
  return {
    name: `Billboards near ${describePlaces(request)}`,
    billboards,
    async workbook() {
      const totals = await queryTotals(scope, { signal });
      const summary = summarySheet(request, synthetic, [
        ["Matches", totals.matched],
        ["Missed by the chosen ring", totals.missed ?? null],
        ["Places chosen", scope.circles.count],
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
        uncoveredSheet(request, streamRecords<UncoveredPlace>(await uncoveredQuery(scope), signal)),
        await buildExclusionsSheet(scope, signal),
      ];
    },
  };
}
