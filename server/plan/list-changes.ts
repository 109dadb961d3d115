import { matchNames, qualifiedId } from "@/lib/billboard-choice";
import type { PlannedBillboard } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import type { DropReason, PlanChanges, SentBillboard } from "@/lib/plan-revision";
import { select } from "../clickhouse/select";
import { onlyBillboards, type RowRef, searchCauses, selectMatchedPoints, toRowKey, withRing } from "../search";
import type { Brief } from "./resolve-brief";
import { type Sent, toPlannedKey } from "./sent-plan";

const toChange = ({ dataset, id, name, vendor, price, lat, lon }: SentBillboard): SentBillboard => ({
  ...{ dataset, id, name, vendor, price, lat, lon },
});

/** Each billboard that the earlier plan had too, after that plan's entry for it. */
export function pairKept<Earlier>(
  billboards: PlannedBillboard[],
  findEarlier: (billboard: PlannedBillboard) => Earlier | undefined,
): [Earlier, PlannedBillboard][] {
  return billboards.flatMap((billboard): [Earlier, PlannedBillboard][] => {
    const earlier = findEarlier(billboard);
    return earlier ? [[earlier, billboard]] : [];
  });
}

/** `explain` gives the reason for dropping one that was not rejected. */
export function describeChanges<Dropped extends SentBillboard>(
  { goal, bans, lock }: PlanRequest,
  { added, dropped, kept }: { added: PlannedBillboard[]; dropped: Dropped[]; kept: [Dropped, PlannedBillboard][] },
  explain: (billboard: Dropped) => DropReason,
): PlanChanges {
  const released = new Set(dropped.map(qualifiedId));
  const isBanned = matchNames(bans);
  const isChosen = matchNames(lock?.billboards.filter((each) => each.isChosen).map(qualifiedId) ?? []);
  const explainAdded = (row: PlannedBillboard): PlanChanges["added"][number]["reason"] => {
    const { isPinned, secures, price, otherOffers } = row;
    if (isPinned) return "pinned";
    if (isChosen(row)) return "chosen";
    if (otherOffers?.some((offer) => released.has(qualifiedId(offer)))) return "resold";
    if (price === 0) return "bonus";
    if (goal === "impressions") return "impressions";
    return secures === 0 ? "rule" : "covers";
  };
  return {
    count: added.length + dropped.length,
    kept: kept.length,
    repriced: kept.flatMap(([{ price: priceBefore }, now]) =>
      priceBefore === undefined || priceBefore === now.price ? [] : { ...toChange(now), priceBefore },
    ),
    added: added.map((row) => ({
      ...toChange(row),
      reason: explainAdded(row),
      secures: row.secures,
      securedPlace: row.securedPlace,
    })),
    dropped: dropped.map((row) => ({
      ...toChange(row),
      reason: isBanned(row) ? "rejected" : explain(row),
    })),
  };
}

/** How a revision differs from the plan that was sent, and why. */
export async function listChanges(
  brief: Brief,
  sent: Sent,
  billboards: PlannedBillboard[],
  signal?: AbortSignal,
): Promise<PlanChanges> {
  const { allowed, priced, request } = brief;
  const toKey = (billboard: PlannedBillboard): string => toPlannedKey(allowed, billboard);
  const before = new Map(sent.billboards.map((billboard) => [billboard.row && toRowKey(billboard.row), billboard]));
  const after = new Set(billboards.map(toKey));
  const dropped = sent.billboards.filter(({ row }) => !row || !after.has(toRowKey(row)));

  // Each search lifts one more restriction, and the first to match a billboard says why it went.
  const rows = dropped.flatMap(({ row }) => row ?? []);
  const exact = withRing(allowed, undefined);
  const reasons = new Map<string, DropReason>();
  const spare = request.budget - billboards.reduce((sum, { price }) => sum + price, 0);
  for (const [reason, scope] of rows.length > 0
    ? [["budget", priced] as const, ["unpriced", exact] as const, ...searchCauses(exact)]
    : []) {
    if (reason === "filtered" || reason === "missed") continue;
    const matches = await selectMatchedPoints(onlyBillboards(scope, { kind: "rows", rows }), ["version", "key"]);
    for (const row of await select<RowRef>(matches, { lane: "heavy", signal }))
      if (!reasons.has(toRowKey(row))) reasons.set(toRowKey(row), reason);
  }
  const added = billboards.filter((billboard) => !before.has(toKey(billboard)));
  const kept = pairKept(billboards, (billboard) => before.get(toKey(billboard)));
  const isLocked = matchNames(request.lock?.billboards.map(qualifiedId) ?? []);
  return describeChanges(request, { added, dropped, kept }, (billboard) => {
    const { row, price } = billboard;
    const reason = row ? (reasons.get(toRowKey(row)) ?? "filtered") : "delisted";
    if (reason === "budget" && request.lock && !isLocked(billboard)) return "other";
    return reason === "budget" && price !== undefined && price <= spare ? "rule" : reason;
  });
}
