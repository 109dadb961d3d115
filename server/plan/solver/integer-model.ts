import loadHighs, { type Highs } from "highs";
import { computeCaps, listBillboards, listLimits, listServers, type Problem } from "./problem";
import { Selection } from "./selection";
import type { Worth } from "./stages";
import { PATIENCE, startStopwatch } from "./stopwatch";

interface Run {
  /** The best that was found. It keeps every limit in exact sums, though HiGHS works to a tolerance. */
  plan: Selection | undefined;
  bound: number;
  isProven: boolean;
}

export interface IntegerModel {
  maximise(worth: Worth, options: { seconds: number; gap?: number; start?: Selection | undefined }): Run;
  /** Holds later runs to at least this much. */
  demand(worth: Worth, floor: number): void;
}

let loading: Promise<Highs> | undefined;

/** The problem in HiGHS, with a binary for each billboard and then for each place. */
export async function withIntegerModel<Result>(
  problem: Problem,
  work: (model: IntegerModel) => Result,
): Promise<Result> {
  loading ??= loadHighs();
  const highs = await loading;
  const { costs, needs, pinned, units } = problem;
  const billboards = listBillboards(problem);
  const columns = costs.length + needs.length;
  const toColumns = (worth: Worth): Float64Array => {
    const values = new Float64Array(columns);
    values.set(worth.billboards ?? []);
    values.set(worth.places ?? [], costs.length);
    return values;
  };

  return highs.withModel((model) => {
    const addRow = (lower: number, upper: number, indices: number[], values = indices.map(() => 1)): void =>
      void model.addRow(lower, upper, { indices, values });
    const addSum = (lower: number, upper: number, weights: Float64Array): void => {
      const indices = [...weights.keys()].filter((column) => weights[column] !== 0);
      addRow(
        lower,
        upper,
        indices,
        indices.map((column) => weights[column] as number),
      );
    };
    for (let column = 0; column < columns; column++) {
      model.addVar(pinned[column] ?? 0, 1);
      model.changeColIntegrality(column, highs.constants.variableType.integer);
    }
    // Sums are whole numbers, so the half lets no other plan in, and keeps rounding from shutting one out.
    for (const { weights, most, cents } of listLimits(problem))
      addSum(
        -highs.infinity,
        (most + 0.5) * cents,
        weights.map((weight) => weight * cents),
      );
    const caps = computeCaps(problem);
    for (const [place, servers] of listServers(problem, billboards).entries()) {
      addRow(
        0,
        highs.infinity,
        [...servers, costs.length + place],
        [...servers.map(() => 1), -(needs[place] as number)],
      );
      if (servers.length > (caps[place] as number)) addRow(0, caps[place] as number, servers);
    }
    const offers = new Map<number, number[]>();
    for (const [billboard, unit] of units.entries())
      if (unit) offers.set(unit, [...(offers.get(unit) ?? []), billboard]);
    for (const rivals of offers.values()) addRow(0, 1, rivals);
    model.changeObjectiveSense(highs.constants.objectiveSense.maximize);
    model.options.set({ output_flag: false, mip_feasibility_tolerance: 1e-9, mip_allow_restart: false });

    return work({
      demand: (worth, floor) => addSum(floor, highs.infinity, toColumns(worth)),
      maximise(worth, { seconds, gap = 0, start }) {
        model.changeColsCost({ kind: "range", from: 0, to: columns - 1 }, toColumns(worth));
        model.zeroAllClocks();
        model.options.set({ time_limit: PATIENCE * seconds, mip_rel_gap: gap });
        if (start) {
          const chosen = billboards.map((billboard) => Number(start.chosen.has(billboard)));
          model.setSolution({
            colValue: [...chosen, ...Array.from(needs, (_, place) => Number(start.isCovered(place)))],
          });
        }
        const readSeconds = startStopwatch();
        model.run({
          [highs.constants.callbackType.mipInterrupt]: (event) => void (readSeconds() > seconds && event.interrupt()),
        });
        const { optimal, infeasible } = highs.constants.modelStatus;
        const values = model.info.get("primal_solution_status") === FEASIBLE ? model.getSolution().colValue : undefined;
        const plan =
          values &&
          new Selection(
            problem,
            billboards.filter((billboard) => (values[billboard] as number) > 0.5),
          );
        return {
          plan: plan?.isAllowed ? plan : undefined,
          bound: Number(model.info.get("mip_dual_bound")),
          isProven: model.getModelStatus() === (plan?.isAllowed ? optimal : infeasible),
        };
      },
    });
  });
}

/** HiGHS's `kSolutionStatusFeasible`. */
const FEASIBLE = 2;
