import { computeCaps, getServedPlaces, type Limit, listLimits, type Problem } from "./problem";
import type { Worth } from "./stages";

/** A set of chosen billboards, which starts as the pins, with its running totals. */
export class Selection {
  readonly chosen = new Set<number>();
  /** The chosen billboards that serve each place. */
  readonly servers: number[][];
  readonly limits: Limit[];
  /** The weight used of each of those. */
  readonly sums: number[];
  covered = 0;
  /** By place, how many more billboards it needs; below 0 if it has some to spare. */
  readonly missing: Int32Array;
  private readonly caps: Float64Array;
  private readonly takenUnits = new Set<number>();

  constructor(
    readonly problem: Problem,
    billboards: Iterable<number> = [],
  ) {
    this.missing = Int32Array.from(problem.needs);
    this.servers = Array.from(problem.needs, () => []);
    this.caps = computeCaps(problem);
    this.limits = listLimits(problem);
    this.sums = this.limits.map(() => 0);
    for (let pin = problem.pinned.indexOf(1); pin >= 0; pin = problem.pinned.indexOf(1, pin + 1)) this.add(pin);
    for (const billboard of billboards) if (!this.chosen.has(billboard)) this.add(billboard);
  }

  get cost(): number {
    return this.sums[0] as number;
  }

  get removable(): number[] {
    return [...this.chosen].filter((billboard) => !this.problem.pinned[billboard]);
  }

  /** True if it keeps the budget and every limit. */
  get isAllowed(): boolean {
    return this.limits.every(({ most }, index) => (this.sums[index] as number) <= most);
  }

  add(billboard: number): void {
    this.chosen.add(billboard);
    this.takenUnits.add(this.problem.units[billboard] as number);
    this.count(billboard, 1);
    for (const place of getServedPlaces(this.problem, billboard)) {
      this.servers[place]?.push(billboard);
      if (--(this.missing[place] as number) === 0) this.covered++;
    }
  }

  remove(billboard: number): void {
    this.chosen.delete(billboard);
    this.takenUnits.delete(this.problem.units[billboard] as number);
    this.count(billboard, -1);
    for (const place of getServedPlaces(this.problem, billboard)) {
      const servers = this.servers[place] as number[];
      servers.splice(servers.indexOf(billboard), 1);
      if ((this.missing[place] as number)++ === 0) this.covered--;
    }
  }

  private count(billboard: number, sign: number): void {
    this.limits.forEach(({ weights }, index) => {
      (this.sums[index] as number) += sign * (weights[billboard] as number);
    });
  }

  isCovered(place: number): boolean {
    return (this.missing[place] as number) <= 0;
  }

  measure({ billboards, places }: Worth): number {
    let sum = 0;
    if (billboards) for (const billboard of this.chosen) sum += billboards[billboard] as number;
    return places?.reduce((total, worth, place) => (this.isCovered(place) ? total + worth : total), sum) ?? sum;
  }

  /** What adding it would bring. A place that needs several billboards gives each an equal part of its worth. */
  gain(billboard: number, worth: Worth): number {
    return this.sumWorth(billboard, worth, 1, Number.POSITIVE_INFINITY, true);
  }

  /** What adding it would bring from the places that it completes. */
  completion(billboard: number, worth: Worth): number {
    return this.sumWorth(billboard, worth, 1, 1, false);
  }

  loss(billboard: number, worth: Worth): number {
    return this.sumWorth(billboard, worth, 0, 0, false);
  }

  /** Its own worth, with that of its places that miss from `fewest` to `most` billboards. */
  private sumWorth(billboard: number, worth: Worth, fewest: number, most: number, isShared: boolean): number {
    const { starts, places, needs } = this.problem;
    let sum = worth.billboards?.[billboard] ?? 0;
    if (!worth.places) return sum;
    for (let at = starts[billboard] as number, end = starts[billboard + 1] as number; at < end; at++) {
      const place = places[at] as number;
      const missing = this.missing[place] as number;
      if (missing >= fewest && missing <= most)
        sum += (worth.places[place] as number) / (isShared ? (needs[place] as number) : 1);
    }
    return sum;
  }

  /** False if it, or another offer of it, is chosen. */
  isFree(billboard: number): boolean {
    const unit = this.problem.units[billboard] as number;
    return !this.chosen.has(billboard) && !(unit && this.takenUnits.has(unit));
  }

  /** False if any place that the billboard serves would be over its cap with `more` billboards added. */
  isWithinCaps(billboard: number, more: number): boolean {
    return (
      this.problem.most === Number.POSITIVE_INFINITY ||
      getServedPlaces(this.problem, billboard).every(
        (place) => (this.servers[place] as number[]).length + more <= (this.caps[place] as number),
      )
    );
  }

  canAdd(billboard: number): boolean {
    return this.isFree(billboard) && this.isWithinCaps(billboard, 1);
  }

  /** True if adding (1) or removing (−1) it takes no sum further past its limit. */
  keepsLimits(billboard: number, sign: 1 | -1): boolean {
    return this.limits.every(({ weights, most }, index) => {
      const change = sign * (weights[billboard] as number);
      return change <= 0 || (this.sums[index] as number) + change <= most;
    });
  }
}
