import { matchNames, negotiatedPrice } from "@/lib/billboard-choice";
import type { ChoiceReason } from "@/lib/why";
import { toRowKey } from "../search";
import { findMatching } from "./find-broken-rules";
import { foldUnit, type Offer } from "./load-offers";
import { type OpenPlan, toNumbered } from "./open-plan";

/** By `toRowKey`, why a plan could not buy an offer at any budget. Those that it could are absent. */
export async function findBars(
  { body, scope, brief: { request } }: OpenPlan,
  offers: Offer[],
  signal?: AbortSignal,
): Promise<Map<string, ChoiceReason>> {
  const matching = await findMatching(scope, offers, signal);
  const isListedAsBanned = matchNames(request.bans);
  const bars = new Map<string, ChoiceReason>();
  for (const offer of offers) {
    const isBanned = isListedAsBanned(offer);
    const isUnpriced = (negotiatedPrice(request.prices, offer) ?? offer.cost) === null;
    const index = offer.shared ? body.plan.billboards.findIndex(({ unit }) => foldUnit(unit) === offer.shared) : -1;
    const rival = index < 0 ? undefined : toNumbered(body, index);
    if (!matching.has(toRowKey(offer))) bars.set(toRowKey(offer), { kind: "unmatched", isBanned });
    else if (isBanned || isUnpriced || rival)
      bars.set(toRowKey(offer), { kind: "barred", isBanned, isUnpriced, rival });
  }
  return bars;
}
