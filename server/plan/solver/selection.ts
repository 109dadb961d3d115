import { computeCaps, getServedPlaces, type Problem } from "./problem";

/** A set of chosen billboards, which starts as the pins, with its running totals. */
export class Selection {
  readonly chosen = new Set<number>();
  /** The chosen billboards that serve each place. */
  readonly servers: number[][];
  cost = 0;
  reach = 0;
  covered = 0;
  private readonly counts: Uint32Array;
  private readonly caps: Float64Array;

  constructor(
    readonly problem: Problem,
    billboards: Iterable<number> = [],
  ) {
    this.counts = new Uint32Array(problem.placeCount);
    this.servers = Array.from(this.counts, () => []);
    this.caps = computeCaps(problem);
    problem.pinned.forEach((isPinned, billboard) => {
      if (isPinned) this.add(billboard);
    });
    for (const billboard of billboards) if (!this.chosen.has(billboard)) this.add(billboard);
  }

  getCost(billboard: number): number {
    return this.problem.costs[billboard] as number;
  }

  add(billboard: number): void {
    this.chosen.add(billboard);
    this.cost += this.getCost(billboard);
    this.reach += this.problem.reaches[billboard] as number;
    for (const place of getServedPlaces(this.problem, billboard)) {
      const servers = this.servers[place] as number[];
      this.counts[place] = servers.push(billboard);
      if (servers.length === this.problem.least) this.covered++;
    }
  }

  remove(billboard: number): void {
    this.chosen.delete(billboard);
    this.cost -= this.getCost(billboard);
    this.reach -= this.problem.reaches[billboard] as number;
    for (const place of getServedPlaces(this.problem, billboard)) {
      const servers = this.servers[place] as number[];
      if (servers.length === this.problem.least) this.covered--;
      servers.splice(servers.indexOf(billboard), 1);
      this.counts[place] = servers.length;
    }
  }

  /** How many of a billboard's places have from `fewest` to `most` chosen billboards. */
  private placesWith(billboard: number, fewest: number, most: number): number {
    const { starts, places } = this.problem;
    let found = 0;
    for (let at = starts[billboard] as number, end = starts[billboard + 1] as number; at < end; at++) {
      const count = this.counts[places[at] as number] as number;
      if (count >= fewest && count <= most) found++;
    }
    return found;
  }

  /** The coverage that adding it would gain. Each place that still needs billboards counts as 1 / `least`. */
  gain(billboard: number): number {
    return this.placesWith(billboard, 0, this.problem.least - 1) / this.problem.least;
  }

  /** The places that removing it would uncover. */
  loss(billboard: number): number {
    return this.placesWith(billboard, this.problem.least, this.problem.least);
  }

  /** False if any place that the billboard serves would be over its cap with `more` billboards added. */
  isWithinCaps(billboard: number, more: number): boolean {
    return (
      this.problem.most === Number.POSITIVE_INFINITY ||
      getServedPlaces(this.problem, billboard).every(
        (place) => (this.counts[place] as number) + more <= (this.caps[place] as number),
      )
    );
  }

  get removable(): number[] {
    return [...this.chosen].filter((billboard) => !this.problem.pinned[billboard]);
  }
}
