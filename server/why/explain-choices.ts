import { matchNames, qualifiedId } from "@/lib/billboard-choice";
import type { PlannedBillboard, PlanSource } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import { billboardRef } from "@/lib/search-result";
import type { BillboardKey, ChoiceReason } from "@/lib/why";
import { loadPlan } from "../plan/load-plan";
import type { PlanBody } from "../plan/plan-bodies";
import { toRowKey } from "../search";
import { findBars } from "./find-bars";
import { compareSwaps } from "./list-alternatives";
import { loadOffers, type Offer } from "./load-offers";
import { findIndex, type OpenPlan, toNumbered, tryOpenPlan } from "./open-plan";
import { findReach, measureM, namePlaces } from "./plan-reach";
import { prepareSwaps, type WeighSwap } from "./weigh-swaps";

/** A swap is sought among this many of the plan's billboards, the nearest. */
const RIVALS = 20;
const COVERERS_LISTED = 3;

/** Gives a function that says why each of a few billboards is, or is not, in a plan. */
export async function explainChoices(
  source: PlanSource,
  billboards: BillboardKey[],
  signal?: AbortSignal,
): Promise<(billboard: BillboardKey & { id?: string | undefined }) => ChoiceReason> {
  const open = await tryOpenPlan(source, signal);
  if (!open) {
    const body = await loadPlan(source);
    return (billboard) => {
      const isSame = body.plan.billboards[findIndex(body, billboard)]?.id === billboard.id;
      return (isSame && explainBought(body, billboard)) || { kind: "outdated" };
    };
  }
  const { body } = open;
  const asked = await loadOffers(open, billboards, signal);
  const others = asked.filter((offer) => findIndex(body, offer) < 0);
  const rivals = new Map(others.map((offer) => [offer, listRivals(body, offer)]));
  const rivalKeys = [...new Set([...rivals.values()].flat())].map((index) => toNumbered(body, index));
  const [bars, rivalOffers] = await Promise.all([findBars(open, others, signal), loadOffers(open, rivalKeys, signal)]);
  const weigh = await prepareSwaps(open, [...asked, ...rivalOffers], signal);

  return (billboard) => {
    const offer = asked.find((each) => billboardRef(each) === billboardRef(billboard));
    if (!offer) throw new Refusal("That billboard is no longer listed.", "not-found");
    const own = rivalOffers.filter((rival) => rivals.get(offer)?.includes(findIndex(body, rival)));
    return (
      explainBought(body, offer, () => weigh(undefined, offer).lost) ??
      bars.get(toRowKey(offer)) ??
      explainPassedOver(open, offer, own, weigh)
    );
  };
}

type Bought = Extract<ChoiceReason, { kind: "bought" }>;

function explainBought(body: PlanBody, key: BillboardKey, findSecured?: () => Bought["secures"]): Bought | undefined {
  const index = findIndex(body, key);
  const billboard = body.plan.billboards[index];
  if (!billboard) return undefined;
  const { isPinned, serves, secures = 0, securedPlace } = billboard;
  const chosen = body.request.lock?.billboards.filter(({ isChosen }) => isChosen) ?? [];
  return {
    ...{ kind: "bought", number: index + 1, isPinned, serves },
    isChosen: matchNames(chosen.map(qualifiedId))(billboard),
    secures: findSecured?.() ?? { count: secures, names: securedPlace ? [securedPlace] : [] },
  };
}

/** The plan's billboards that share a place with it, as indexes. */
function listRivals(body: PlanBody, offer: Offer): number[] {
  const reach = findReach(body);
  return [...new Set(reach.findPlaces(offer).flatMap((place) => reach.findBillboards(place)))]
    .map((index) => ({ index, distanceM: measureM(offer, body.plan.billboards[index] as PlannedBillboard) }))
    .sort((a, b) => a.distanceM - b.distanceM)
    .slice(0, RIVALS)
    .map(({ index }) => index);
}

function explainPassedOver({ body }: OpenPlan, offer: Offer, rivals: Offer[], weigh: WeighSwap): ChoiceReason {
  const reach = findReach(body);
  const places = reach.findPlaces(offer);
  const servers = places.every(({ cause }) => !cause) ? places.map((place) => reach.findBillboards(place)) : [];
  const coveredBy = [...new Set(servers.flat())].sort((a, b) => a - b).map((index) => toNumbered(body, index));
  const [standIn] = coveredBy
    .filter(({ number }) => servers.every((own) => own.includes(number - 1)))
    .sort((a, b) => a.price - b.price);
  const [swap] = rivals
    .map((rival) => ({ ...weigh(offer, rival), drop: toNumbered(body, findIndex(body, rival)) }))
    .filter(({ obstacles, lost }) => obstacles.length === 0 && lost.count === 0)
    .sort((a, b) => compareSwaps(a, b) || a.costChange - b.costChange || a.drop.number - b.drop.number);
  const { gained, obstacles } = weigh(offer);
  return {
    ...{ kind: "passed-over", price: offer.cents / 100, serves: namePlaces(places), standIn, gained, obstacles, swap },
    coveredBy: coveredBy.slice(0, COVERERS_LISTED + 1),
  };
}
