import { limitNew, limitSpend } from "@/server/plan/solver/spend-limit";
import { seeded } from "./synthetic-points";

/** The solver's problem for a brief of plain objects. A rule's members are the billboards with its `tag`. */
export function toProblem({
  billboards,
  places,
  goals,
  budget,
  most = Number.POSITIVE_INFINITY,
  rules = [],
  revision,
}) {
  const column = (key, Values = Float64Array) => Values.from(billboards, (row) => row[key] ?? 0);
  const costs = column("cost");
  const starts = [0];
  for (const { served } of billboards) starts.push(starts.at(-1) + served.length);
  const isNew = (index) => !billboards[index].standing && !billboards[index].isPinned;
  return {
    ...{ goals, budget, most, costs, isComplete: true, reaches: column("reach"), scores: column("score") },
    limits: [
      ...rules.map((rule) => limitSpend(costs, (index) => billboards[index].tags.includes(rule.tag), rule)),
      ...(revision?.maxNew === undefined ? [] : [limitNew(costs, isNew, revision.maxNew)]),
    ],
    needs: Uint8Array.from(places, ({ need }) => need),
    priority: Uint8Array.from(places, ({ isPriority }) => isPriority),
    pinned: column("isPinned", Uint8Array),
    units: column("unit", Uint32Array),
    standings: revision && column("standing", Uint8Array),
    starts: Uint32Array.from(starts),
    places: Uint32Array.from(billboards.flatMap(({ served }) => served)),
  };
}

export const total = (rows, key) => rows.reduce((sum, row) => sum + row[key], 0);

/** Judges sets of a brief's billboards by its words, with none of the solver's code. */
export function judgeBrief({
  billboards,
  places,
  goals,
  budget,
  most = Number.POSITIVE_INFINITY,
  rules = [],
  revision,
}) {
  const pins = billboards.filter(({ isPinned }) => isPinned);
  const count = (rows) => {
    const counts = places.map(() => 0);
    for (const { served } of rows) for (const place of served) counts[place]++;
    return counts;
  };
  const pinCounts = count(pins);
  const keepsRule = (rows, { tag, bound, cents, share }) => {
    const spent =
      100 *
      total(
        rows.filter(({ tags }) => tags.includes(tag)),
        "cost",
      );
    const limit = cents === undefined ? Math.round(100 * share) * total(rows, "cost") : 100 * cents;
    return bound === "min" ? spent >= limit : spent <= limit;
  };
  return {
    isAllowed(rows, kept = rules) {
      const units = rows.map(({ unit }) => unit).filter(Boolean);
      return (
        total(rows, "cost") <= budget &&
        pins.every((pin) => rows.includes(pin)) &&
        new Set(units).size === units.length &&
        kept.every((rule) => keepsRule(rows, rule)) &&
        !(rows.filter(({ standing, isPinned }) => !standing && !isPinned).length > revision?.maxNew) &&
        count(rows).every((servers, place) => servers <= Math.max(most, pinCounts[place]))
      );
    },
    /** In the order in which they count. */
    rate(rows) {
      const counts = count(rows);
      const covered = places.filter(({ need }, place) => counts[place] >= need);
      const values = {
        priority: total(covered, "isPriority"),
        coverage: covered.length,
        impressions: total(rows, "reach"),
      };
      const having = (...standings) =>
        revision ? rows.filter(({ standing }) => standings.includes(standing)).length : 0;
      return {
        ...{ approved: having(3), held: having(2) },
        ...Object.fromEntries(goals.map((goal) => [goal, values[goal]])),
        ...{ unchanged: having(1, 2, 3) - having(0), saving: 0 - total(rows, "cost"), score: total(rows, "score") },
      };
    },
  };
}

export function compareRates(a, b) {
  return (
    Object.keys(a)
      .map((key) => b[key] - a[key])
      .find(Boolean) ?? 0
  );
}

export const listSubsets = (rows) =>
  Array.from({ length: 2 ** rows.length }, (_, mask) => rows.filter((_, index) => mask & (1 << index)));

/** Billboards that each serve a few neighbouring places along a line. The first third of it is dear, and tagged "west". */
export function drawLargeBrief({ seed = 9, billboards = 3000, places = 1000, need = 1, ...more }) {
  const random = seeded(seed);
  const between = (least, most) => Math.floor(least + random() * (most - least));
  return {
    budget: 60 * places,
    goals: ["coverage"],
    places: Array.from({ length: places }, () => ({ need, isPriority: random() < 0.05 })),
    billboards: Array.from({ length: billboards }, (_, index) => {
      const [first, isWest] = ((first) => [first, first < places / 3])(between(0, places - 6));
      return {
        ...{ cost: between(100, 2000) + 100 * isWest, reach: between(1000, 90_000), score: between(0, 100) },
        served: Array.from({ length: between(1, 7) }, (_, step) => first + step),
        tags: [...(isWest ? ["west"] : []), ...(random() < 0.4 ? ["big"] : [])],
        unit: index % 10 < 2 ? 1 + Math.floor(index / 10) : 0,
      };
    }),
    ...more,
  };
}
