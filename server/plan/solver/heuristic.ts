import { dropIdle, fillGreedily, type PricedPool } from "./greedy";
import { searchLocally } from "./local-search";
import { countOffers, type Goal, listBillboards, type Problem } from "./problem";
import { type Relaxation, weighLimits } from "./relaxation";
import { repair } from "./repair";
import { Selection } from "./selection";
import { spendWithinLimits } from "./spend-greedily";
import { blendGoals, isBetter, listStages, type Stage, TIE_WORTH, type Worth, weighGoal } from "./stages";

/** The relaxation's prices are too high where places need several billboards, so the search tries others. */
const PRICE_ROUNDS = 7;

/** Makes plans, beginning with a greedy one, and keeps the best that holds every limit. */
export class Heuristic {
  best: Selection | undefined;
  private readonly greedy: Selection;
  private readonly stages: Stage[];
  private readonly coverable: Uint32Array;
  private readonly byCost: PricedPool;
  private readonly scales: Partial<Record<Goal, number>>;
  /** With money to spare, a price only has to make the cheaper of two equal plans win. */
  private readonly tinyPrice: number;
  /** What greed bought before it was brought within the limits. Its multipliers are in blended worth. */
  private readonly first: { chosen: number[]; sums: number[]; multipliers: number[] };

  constructor(
    private readonly problem: Problem,
    start?: number[],
  ) {
    const { costs, needs, pinned } = problem;
    const { scales, ...worth } = blendGoals(problem);
    this.scales = scales;
    this.stages = listStages(problem);
    this.coverable = countOffers(problem).map((count, place) => Number(count >= (needs[place] as number)));
    const prices = costs.map((cost) => cost || 0.5);
    this.byCost = { pool: listBillboards(problem), worth: this.onlyCoverable(worth), prices };
    this.tinyPrice = (0.1 * TIE_WORTH) / costs.reduce((dearest, cost) => Math.max(dearest, cost), 1);
    if (start && pinned.every((isPinned, billboard) => !isPinned || start.includes(billboard)))
      this.offer(new Selection(problem, start));

    const { selection, multipliers } = spendWithinLimits(problem, this.byCost);
    this.greedy = selection;
    this.first = { chosen: [...selection.chosen], sums: [...selection.sums], multipliers };
    const priced = this.setPrices((billboard) => weighLimits(selection.limits, multipliers, billboard));
    this.settle(selection, { ...this.byCost, prices: priced });
  }

  /** The best plan or, while none holds every limit, the nearest. */
  get latest(): Selection {
    return this.best ?? this.greedy;
  }

  onlyCoverable({ billboards, places }: Worth): Worth {
    return { billboards, places: places?.map((each, place) => each * (this.coverable[place] as number)) };
  }

  /** What a unit of each limit is worth to the goal. `isOpen` if it is the goal that greed was serving when the money ran out. */
  guessMultipliers(goal: Goal, isOpen: boolean): number[] {
    const { latest, first, problem } = this;
    const worth = this.onlyCoverable(weighGoal(problem, goal));
    const multipliers = isOpen
      ? first.multipliers.map((each) => each / (this.scales[goal] as number))
      : spendWithinLimits(problem, { ...this.byCost, worth }).multipliers;
    if (multipliers[0] !== 0) return multipliers;
    // The budget is enough, so a limit is worth what the least useful billboards under it bring.
    return latest.limits.map(({ weights, most }, index) => {
      if ((first.sums[index] as number) <= most) return 0;
      const users = latest.removable.filter((billboard) => (weights[billboard] as number) > 0);
      const ratios = users.map((billboard) => latest.loss(billboard, worth) / (weights[billboard] as number));
      return ratios.sort((a, b) => a - b)[Math.floor(ratios.length / 10)] ?? 0;
    });
  }

  searchAtPrices(goal: Goal, relaxation: Relaxation, pool = this.byCost.pool): void {
    const { problem, byCost } = this;
    const { standings, needs, budget } = problem;
    const rounds = needs.some((need) => need > 1) && this.first.multipliers[0] !== 0 ? PRICE_ROUNDS : 1;
    const sent = standings ? [byCost.pool.filter((billboard) => standings[billboard])] : [];
    for (let from of [this.first.chosen, ...sent]) {
      let scale = this.scales[goal] as number;
      for (let round = 0; round < rounds; round++) {
        const prices = this.setPrices((billboard) => scale * relaxation.price(billboard));
        const selection = new Selection(problem);
        for (const billboard of from) if (selection.canAdd(billboard)) selection.add(billboard);
        searchLocally(selection, { ...byCost, pool, prices });
        scale *= Math.max(0.7, Math.min(1.3, (selection.cost / budget) ** 0.5));
        from = [...selection.chosen];
        this.settle(selection, { ...byCost, pool, prices });
      }
    }
  }

  private setPrices(price: (billboard: number) => number): Float64Array {
    return this.byCost.prices.map((cost, billboard) => Math.max(price(billboard), this.tinyPrice * cost));
  }

  /** Brings it within the limits, and spends what is left. */
  private settle(selection: Selection, pricedPool: PricedPool): void {
    const whole = { ...pricedPool, pool: this.byCost.pool };
    repair(selection, pricedPool, false);
    repair(selection, whole, true);
    for (const each of [pricedPool, whole]) {
      dropIdle(selection, pricedPool.worth);
      fillGreedily(selection, each);
    }
    dropIdle(selection, pricedPool.worth);
    this.offer(selection);
  }

  private offer(selection: Selection): void {
    const measure = (plan: Selection): number[] => this.stages.map((stage) => plan.measure(stage));
    if (selection.isAllowed && (!this.best || isBetter(measure(selection), measure(this.best)))) this.best = selection;
  }
}
