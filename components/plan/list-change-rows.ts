import { formatMoney } from "@/lib/format";
import { DROP_REASONS, describeAdded, type PlanChanges } from "@/lib/plan-revision";

export interface ChangeRow {
  key: number;
  action: "Release" | "Hold" | "Repriced";
  id: string;
  name?: string | undefined;
  vendor: string;
  why: string;
  /** As it is shown. */
  price: string;
}

/** Vendor by vendor. The currencies are those of the earlier plan and the later. */
export function listChangeRows(changes: PlanChanges, [before, after]: [string, string]): ChangeRow[] {
  return [
    ...changes.dropped.map((row) => ({ ...row, action: "Release" as const, why: DROP_REASONS[row.reason] })),
    ...changes.added.map((row) => ({ ...row, action: "Hold" as const, why: describeAdded(row) })),
    ...(changes.repriced ?? []).map((row) => ({
      ...row,
      action: "Repriced" as const,
      why: `Was ${formatMoney(row.priceBefore, before)}`,
    })),
  ]
    .map((row, key) => ({
      ...row,
      key,
      vendor: row.vendor || row.dataset,
      price: row.price === undefined ? "–" : formatMoney(row.price, row.action === "Release" ? before : after),
    }))
    .sort((a, b) => a.vendor.localeCompare(b.vendor) || b.action.localeCompare(a.action) || b.why.localeCompare(a.why));
}
