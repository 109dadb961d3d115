import { qualifiedId } from "@/lib/billboard-choice";
import { isUnconfirmed } from "@/lib/flight";
import { foldLabel } from "@/lib/fold-label";
import { formatMoney } from "@/lib/format";
import type { Plan, PlannedBillboard } from "@/lib/plan";
import { describeSpendRule } from "@/lib/plan-rules";
import type { Candidate, Loaded } from "./load-candidates";
import type { Brief } from "./resolve-brief";
import type { Limit } from "./solver/problem";
import type { Selection } from "./solver/selection";
import { weighGoal } from "./solver/stages";

type Sums = Pick<
  Plan,
  | ("cost" | "mediaCost" | "setupCost" | "impressions" | "cpm" | "leftover" | "unconfirmed" | "lookAlikes")
  | ("places" | "placesCovered" | "priorityPlaces" | "priorityCovered" | "rules")
>;

const MAX_LOOK_ALIKES = 100;

export function sumPlan(
  { request, priced }: Brief,
  { problem, candidates }: Loaded,
  selection: Selection,
  billboards: PlannedBillboard[],
): Sums {
  const { costs, reaches, budget, priority, needs } = problem;
  const { cost: cents, chosen } = selection;
  const sum = (read: (billboard: number) => number): number =>
    [...chosen].reduce((total, each) => total + read(each), 0);
  const impressions = sum((billboard) => reaches[billboard] as number);
  const countedCents = sum((billboard) => (reaches[billboard] ? (costs[billboard] as number) : 0));
  const setupCents = billboards.reduce((total, { setupPrice = 0 }) => total + Math.round(100 * setupPrice), 0);
  const buysMore = (cost: number, billboard: number): boolean => cents + cost <= budget && !!reaches[billboard];
  return {
    cost: cents / 100,
    mediaCost: (cents - setupCents) / 100,
    setupCost: setupCents / 100,
    impressions,
    cpm: impressions > 0 ? (10 * countedCents) / impressions : null,
    leftover: request.goal === "coverage" && costs.some(buysMore) ? (budget - cents) / 100 : 0,
    places: needs.length,
    placesCovered: selection.covered,
    priorityPlaces: priority.filter(Boolean).length,
    priorityCovered: selection.measure(weighGoal(problem, "priority")),
    unconfirmed: billboards.filter((billboard) => isUnconfirmed(request, billboard)).length,
    lookAlikes: findLookAlikes(billboards),
    rules: (request.spendRules ?? []).map((rule, index) => {
      const spent = sum((each) => ((candidates[each] as Candidate).kind & (1 << index) ? (costs[each] as number) : 0));
      const percent = cents > 0 ? (100 * spent) / cents : 0;
      return {
        rule: describeSpendRule(rule, (amount) => formatMoney(amount, priced.currency)),
        met: (selection.sums[index + 1] as number) <= (problem.limits[index] as Limit).most,
        value: rule.amount === undefined ? percent : spent / 100,
        spend: spent / 100,
        percent,
      };
    }),
  };
}

/** Real faces share coordinates, so only offers from two vendors that no unit id tells apart are pointed out. */
function findLookAlikes(billboards: PlannedBillboard[]): [string, string][] {
  const firsts = new Map<string, PlannedBillboard>();
  const pairs = billboards.flatMap((billboard): [string, string][] => {
    const { lat, lon, facing = "", dataset, vendor, unit } = billboard;
    const face = `${lat.toFixed(5)} ${lon.toFixed(5)} ${foldLabel(facing)}`;
    const first = firsts.get(face);
    if (!first) firsts.set(face, billboard);
    const isAlike = first && (first.dataset !== dataset || first.vendor !== vendor) && !(first.unit && unit);
    return isAlike ? [[qualifiedId(first), qualifiedId(billboard)]] : [];
  });
  return pairs.slice(0, MAX_LOOK_ALIKES);
}
