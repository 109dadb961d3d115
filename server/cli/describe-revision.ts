import { counted, formatCount, formatMoney } from "@/lib/format";
import type { Plan } from "@/lib/plan";
import type { ClausePrice } from "@/lib/plan-clauses";
import type { PlanRequest } from "@/lib/plan-request";
import { DROP_REASONS, describeAdded, isAtMaxNew, type SentBillboard } from "@/lib/plan-revision";
import { nameBillboard } from "./offer-notes";
import { tableLines } from "./output";

/** Each change with its reason, beside what a fresh plan would reach. */
export function describeRevision(plan: Plan, request: PlanRequest, clauses: ClausePrice[], limit: number): string[] {
  if (!plan.changes) return [];
  const { count, added, dropped, kept, repriced = [] } = plan.changes;
  const money = (amount: number): string => formatMoney(amount, plan.currency);
  const toRow = (change: string, row: SentBillboard, reason: string): string[] => [
    ...[change, nameBillboard(request, row)],
    ...[row.price === undefined ? "" : money(row.price), reason],
  ];
  const rows = [
    ...dropped.map((row) => toRow("Dropped", row, DROP_REASONS[row.reason])),
    ...added.map((row) => toRow("Added", row, describeAdded(row))),
    ...repriced.map((row) => toRow("Repriced", row, `Was ${money(row.priceBefore)}`)),
  ].slice(0, limit);
  const isHeldBack = !!plan.leftover && isAtMaxNew(plan.changes);
  const fresh = clauses.filter(({ kind }) => kind === "revision");
  return [
    "",
    `${counted(count, "change")}: ${formatCount(dropped.length)} dropped and ${formatCount(added.length)} added, with ${formatCount(kept)} kept.`,
    ...(isHeldBack ? ["To let it add more billboards, raise --max-new."] : []),
    ...fresh.map(
      ({ places, impressions, saving }) =>
        `A fresh plan would cover ${counted(plan.placesCovered + places, "place")}, with ${counted(plan.impressions + impressions, "impression")}, for ${money(plan.cost - saving)}.`,
    ),
    ...(rows.length > 0 ? tableLines([["Change", "Id", "Price", "Reason"], ...rows], [2]) : []),
  ];
}

/** What the plan would be without each clause. */
export function describeClauses({ currency, priorityPlaces }: Plan, clauses: ClausePrice[]): string[] {
  const signed = (value: number, format = formatCount): string => (value > 0 ? "+" : "") + format(value || 0);
  const rows = clauses
    .filter(({ kind }) => kind !== "revision")
    .map((clause) => [
      clause.label + (clause.isProven ? "" : " (not proven)"),
      signed(clause.places),
      ...(priorityPlaces ? [clause.kind === "priority" ? "" : signed(clause.priorityPlaces)] : []),
      signed(clause.impressions),
      signed(-clause.saving, (amount) => formatMoney(amount, currency)),
    ]);
  const headers = ["Without", "Places", ...(priorityPlaces ? ["Priority places"] : []), "Impressions", "Cost"];
  return rows.length > 0 ? ["", ...tableLines([headers, ...rows], [1, 2, 3, 4])] : [];
}
