import { withIntegerModel } from "./integer-model";
import { type Conflict, listBillboards, type Problem, restrict } from "./problem";
import { Selection } from "./selection";

const SECONDS = 2;
/** Of each kind of billboard that the limits tell apart, about this many are enough to meet them with. */
const PER_KIND = 1500;

/** A plan that keeps every limit and buys something, or else as few limits as cannot hold together. */
export async function findStart(problem: Problem): Promise<number[] | Conflict> {
  const kept = sampleKinds(problem);
  const sample = restrict(problem, kept);
  // Only a cap makes the places matter here, and they would be most of the model.
  const none = { needs: new Uint8Array(), places: new Uint32Array(), starts: sample.starts.map(() => 0) };
  const few = problem.most === Number.POSITIVE_INFINITY ? { ...sample, ...none } : sample;
  const tryLimits = async (indexes: number[]): Promise<number[] | undefined> => {
    if (kept.length === 0) return undefined;
    return withIntegerModel({ ...few, limits: few.limits.filter((_, index) => indexes.includes(index)) }, (model) => {
      model.demand({ billboards: few.costs }, 0.5);
      const { plan } = model.maximise({}, { seconds: SECONDS });
      return plan && Array.from(plan.chosen, (billboard) => kept[billboard] as number);
    });
  };
  let conflict = [...problem.limits.keys()];
  const plan = await tryLimits(conflict);
  if (plan) return plan;
  for (const index of problem.limits.keys()) {
    const others = conflict.filter((other) => other !== index);
    if (!(await tryLimits(others))) conflict = others;
  }
  // Where nothing at all can be bought, it is a rule that the pins alone break, if any.
  const { sums } = new Selection(problem);
  const broken = problem.limits.findIndex(({ most }, index) => (sums[index + 1] as number) > most);
  return { conflict: conflict.length === 0 && broken >= 0 ? [broken] : conflict };
}

/** The pins, and billboards of every price from each kind. */
function sampleKinds(problem: Problem): number[] {
  const { limits, costs, pinned } = problem;
  const kinds = new Map<string, number[]>();
  for (const billboard of listBillboards(problem)) {
    const kind = pinned[billboard] ? "" : `+${limits.map(({ weights }) => Math.sign(weights[billboard] as number))}`;
    if (!kinds.has(kind)) kinds.set(kind, []);
    kinds.get(kind)?.push(billboard);
  }
  return [...kinds].flatMap(([kind, billboards]) => {
    const every = kind ? Math.ceil(billboards.length / PER_KIND) : 1;
    return billboards
      .sort((a, b) => (costs[a] as number) - (costs[b] as number))
      .filter((_, index) => index % every === 0);
  });
}
