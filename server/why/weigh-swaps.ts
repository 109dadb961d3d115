import { namePlace } from "@/lib/describe-places";
import { formatMoney } from "@/lib/format";
import type { PlannedBillboard } from "@/lib/plan";
import type { SentBillboard } from "@/lib/plan-revision";
import { describeSpendRule } from "@/lib/plan-rules";
import type { Billboard } from "@/lib/search-result";
import type { Obstacle, SwapEffect } from "@/lib/why";
import { limitByRule, toCents } from "../plan/load-candidates";
import { loadDemands } from "../plan/load-places";
import type { Offer } from "./load-offers";
import { narrowToPlaces } from "./matched-places";
import type { OpenPlan } from "./open-plan";
import { findReach, namePlaces, type PlanPlace } from "./plan-reach";

export type WeighSwap = (add: Offer | undefined, drop?: Offer) => SwapEffect;

/** Gives a function that says what a swap among these `offers` would do to the plan, were nothing else to move. */
export async function prepareSwaps(open: OpenPlan, offers: Offer[], signal?: AbortSignal): Promise<WeighSwap> {
  const { plan, request } = open.body;
  const reach = findReach(open.body);
  const served = new Map(offers.map((offer) => [offer, reach.findPlaces(offer)]));
  const places = [...new Set([...served.values()].flat())];
  const servers = new Map(
    places.map((place) => [place, reach.findBillboards(place).map((at) => plan.billboards[at] as PlannedBillboard)]),
  );
  const getWanted = await loadWanted(open, places, signal);

  return (add, drop) => {
    const [before, after] = [new Set(drop && served.get(drop)), new Set(add && served.get(add))];
    const isSpare = (place: PlanPlace, by: number): boolean => servers.get(place)?.length === getWanted(place) + by;
    // A pin goes by id, so lifting one frees its namesakes too.
    const keepsPin = (row: PlannedBillboard): boolean =>
      row.isPinned && !(row.id === drop?.id && row.dataset === drop.dataset);
    const { most = Number.POSITIVE_INFINITY } = request;
    const crowded = [...after, ...before].find((place) => {
      const own = servers.get(place) ?? [];
      const count = own.length + Number(after.has(place)) - Number(before.has(place));
      return count > most && count > own.filter(keepsPin).length;
    });
    const change = (add?.cents ?? 0) - (drop?.cents ?? 0);
    const over = Math.round(100 * plan.cost) + change - toCents(request.budget);
    const obstacles: (Obstacle | false | undefined)[] = [
      over > 0 && { kind: "budget", over: over / 100 },
      ...findBrokenRules(open, add, drop),
      crowded && { kind: "most", most, place: namePlace(crowded) },
      passesMaxNew(open, add, drop),
    ];
    return {
      costChange: change / 100,
      lost: namePlaces([...before].filter((place) => !after.has(place) && isSpare(place, 0))),
      gained: namePlaces([...after].filter((place) => !before.has(place) && isSpare(place, -1))),
      obstacles: obstacles.filter((each) => !!each),
    };
  };
}

async function loadWanted(
  { brief }: OpenPlan,
  places: PlanPlace[],
  signal?: AbortSignal,
): Promise<(place: PlanPlace) => number> {
  const isUneven = brief.leastRules.length > 0 && places.length > 0;
  const demands = isUneven ? await loadDemands({ ...brief, priced: narrowToPlaces(brief.priced, places) }, signal) : [];
  const wanted = new Map(demands.map((demand) => [demand.key, demand.wanted]));
  return ({ key }) => wanted.get(key) ?? brief.request.least ?? 1;
}

/** By the solver's own sums, over four parts: the plan inside and outside the rule, and the two billboards. */
function findBrokenRules({ body: { plan, request } }: OpenPlan, add?: Offer, drop?: Offer): Obstacle[] {
  return (request.spendRules ?? []).flatMap((rule, index): Obstacle[] => {
    const inside = Math.round(100 * (plan.rules?.[index]?.spend ?? 0));
    const cents = Float64Array.of(inside, Math.round(100 * plan.cost) - inside, add?.cents ?? 0, -(drop?.cents ?? 0));
    const members = [1, 0, ...[add, drop].map((offer) => (offer?.kind ?? 0) & (1 << index))];
    const { weights, most } = limitByRule(rule, cents, (part) => !!members[part]);
    if (weights.reduce((sum, weight) => sum + weight, 0) <= most) return [];
    return [{ kind: "rule", rule: describeSpendRule(rule, (amount) => formatMoney(amount, plan.currency)) }];
  });
}

/** Only a limit that was typed binds a swap. A change to a saved revision counts from that revision. */
function passesMaxNew({ body: { plan, request }, source }: OpenPlan, add?: Offer, drop?: Offer): Obstacle | false {
  const { maxNew } = request;
  if (maxNew === undefined || !add) return false;
  const { added = [], dropped = [] } = ("draft" in source && plan.changes) || {};
  const isSame = (row: SentBillboard, offer: Billboard | undefined): boolean =>
    row.dataset === offer?.dataset && row.id === offer.id && row.lat === offer.lat && row.lon === offer.lon;
  const others = added.filter((row) => row.reason !== "pinned" && !isSame(row, drop)).length;
  return others + Number(!dropped.some((row) => isSame(row, add))) > maxNew && { kind: "max-new", maxNew };
}
