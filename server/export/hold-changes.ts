import { describePlaces } from "@/lib/describe-places";
import { type Flight, getFlight } from "@/lib/flight";
import type { PlanSource } from "@/lib/plan";
import { DROP_REASONS, describeAdded, type PlanChanges, type SentBillboard } from "@/lib/plan-revision";
import { isRefusal, Refusal } from "@/lib/refusal";
import type { PlanRef } from "@/lib/saved-plan";
import { loadPlan } from "../plan/load-plan";
import type { PlanBody } from "../plan/plan-bodies";
import { comparePlans } from "../plan/plan-changes";

export interface HoldChange extends SentBillboard {
  action: "Release" | "Hold";
  reason: string;
  /** A release has the earlier plan's, which only a saved plan states. */
  flight: Flight | undefined;
  currency: string;
}

/** What vendors must be told, to get from one plan to the next. */
export async function listHoldChanges(
  source: { changes: PlanSource } | { comparison: [PlanRef, PlanRef] },
): Promise<{ name: string; rows: HoldChange[]; synthetic: boolean }> {
  if ("comparison" in source) {
    const load = ({ id, revision }: PlanRef): ReturnType<typeof loadPlan> => loadPlan({ saved: id, revision });
    const [before, after] = await Promise.all([load(source.comparison[0]), load(source.comparison[1])]);
    return {
      name: `Changes from ${before.name} to ${after.name}`,
      rows: toRows((await comparePlans(source.comparison)).changes, before, after),
      synthetic: before.plan.synthetic || after.plan.synthetic,
    };
  }
  const after = await loadPlan(source.changes);
  const { changes, synthetic } = after.plan;
  if (!changes) throw new Refusal("This plan revises no other, so it has no changes to export.");
  return {
    name: `Changes to ${"saved" in source.changes ? after.name : `the plan for ${describePlaces(after.request)}`}`,
    rows: toRows(changes, await loadRevised(after), after),
    synthetic,
  };
}

async function loadRevised({ request: { from } }: PlanBody): Promise<PlanBody | undefined> {
  if (!from || !("saved" in from)) return undefined;
  return loadPlan(from).catch((error) =>
    isRefusal(error) && error.code === "not-found" ? undefined : Promise.reject(error),
  );
}

function toRows({ added, dropped }: PlanChanges, before: PlanBody | undefined, after: PlanBody): HoldChange[] {
  const [held, flight] = [before && getFlight(before.request), getFlight(after.request)];
  const release = { action: "Release", flight: held, currency: (before ?? after).plan.currency } as const;
  const hold = { action: "Hold", flight, currency: after.plan.currency } as const;
  // A billboard that stays must be held again when the flight moves.
  const isMoved =
    before && (before.request.start !== after.request.start || before.request.weeks !== after.request.weeks);
  const toKey = ({ dataset, id, lat, lon }: SentBillboard): string => JSON.stringify([dataset, id, lat, lon]);
  const addedKeys = new Set(added.map(toKey));
  const moved = isMoved ? after.plan.billboards.filter((row) => !addedKeys.has(toKey(row))) : [];
  return [
    ...dropped.map((row) => ({ ...row, ...release, reason: DROP_REASONS[row.reason] })),
    ...added.map((row) => ({ ...row, ...hold, reason: describeAdded(row) })),
    ...moved.map((row) => ({ ...row, ...hold, reason: "Kept, for another flight" })),
  ];
}
