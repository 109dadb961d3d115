import { qualifiedId } from "@/lib/billboard-choice";
import { DEFAULT_WEEKS, isUnconfirmed } from "@/lib/flight";
import { counted } from "@/lib/format";
import type { Question } from "@/lib/search-request";
import { toCycleRate } from "@/lib/terms";
import type { Column, ExportedDataset, PricedBillboard } from "./report-sheets";

/** What buying a billboard for the flight comes to. An import must take none of these headers for a field. */
export function listFlightColumns(question: Question, datasets: ExportedDataset[]): Column<PricedBillboard>[] {
  const columns: (Column<PricedBillboard> | false)[] = [
    [`media for ${counted(question.weeks ?? DEFAULT_WEEKS, "week")}`, ({ mediaPrice }) => mediaPrice ?? null],
    ["set-up to pay", ({ setupPrice }) => setupPrice ?? null],
    ["rate per cycle", ({ cost, cycle }) => (cost === null || !cycle ? null : toCycleRate(cost, cycle))],
    ["sold by", ({ cycle }) => cycle?.replace(/^\d+/, "$& ") ?? ""],
    question.start !== undefined && ["dates confirmed", (row) => (isUnconfirmed(question, row) ? "no" : "yes")],
    datasets.some(({ offerFields }) => offerFields.includes("unit")) && [
      "other offers",
      ({ otherOffers = [] }) => otherOffers.map(qualifiedId).join("; "),
    ],
  ];
  return columns.filter((column) => column !== false);
}
