import type { UncoveredPlace } from "@/lib/coverage";
import { describePlaces } from "@/lib/describe-places";
import type { SearchRequest } from "@/lib/search-request";
import { getCycle } from "@/lib/terms";
import { streamRecords } from "../clickhouse/select";
import { uncoveredQuery } from "../coverage/uncovered-places";
import { queryTotals, resolveScope, type Scope } from "../search";
import { listFlightColumns } from "./flight-columns";
import { readMatches } from "./read-matches";
import { buildExclusionsSheet, type Report } from "./report";
import { billboardExportColumns, buildSheet, rounded, summarySheet, uncoveredSheet } from "./report-sheets";

export async function searchReport(request: SearchRequest, signal: AbortSignal | undefined): Promise<Report> {
  const scope = await resolveScope(request, signal);
  const { currency, billboardSets } = scope;
  const { synthetic } = scope.circles.placeSet;
  const isPriced = hasOwnPrices(scope, request);
  const rows = await readMatches(scope, request, isPriced, signal);
  const last = isPriced ? listFlightColumns(request, billboardSets) : [];
  const billboards = buildSheet(
    "Billboards",
    [["rank", ({ rank }) => rank], ...billboardExportColumns(request, currency, synthetic, billboardSets, last)],
    rows,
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

/** Otherwise the flight's columns would only repeat the four-week cost. */
function hasOwnPrices({ billboardSets }: Scope, { start, weeks }: SearchRequest): boolean {
  const isPlain = billboardSets.every(
    (dataset) =>
      !dataset.terms &&
      getCycle(dataset) === "4weeks" &&
      !dataset.offerFields.some((field) => field === "setupCost" || field === "unit"),
  );
  return start !== undefined || weeks !== undefined || !isPlain;
}
