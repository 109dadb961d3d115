import { negotiatedPrice } from "@/lib/billboard-choice";
import type { PlannedBillboard, PlanRequest } from "@/lib/plan";
import { computeScore } from "@/lib/score";
import { selectFresh } from "../clickhouse/select";
import { describedRows, onlyBillboards, type Scope, wholeInventory } from "../search";
import type { Candidate } from "./load-candidates";
import { getServedPlaces, type Problem } from "./solver/problem";

/** Pins first, then those that serve the most places. */
export async function describeChosen(
  scope: Scope,
  request: PlanRequest,
  { problem, candidates }: { problem: Problem; candidates: Candidate[] },
  chosen: number[],
  signal?: AbortSignal,
): Promise<PlannedBillboard[]> {
  if (chosen.length === 0) return [];
  const only = onlyBillboards(wholeInventory(scope), {
    kind: "rows",
    rows: chosen.map((index) => candidates[index] as Candidate),
  });
  const rows = await selectFresh<Omit<PlannedBillboard, "price" | "score" | "isPinned" | "serves"> & Candidate>(
    await describedRows(only),
    { lane: "heavy", signal },
  );
  if (rows.length !== chosen.length) throw new Error("A chosen billboard has vanished from its version.");
  const indexByKey = new Map(chosen.map((index) => [`${candidates[index]?.version} ${candidates[index]?.key}`, index]));
  const planned = rows.map(({ version, ...row }) => {
    const index = indexByKey.get(`${version} ${row.key}`) as number;
    const negotiatedCost = negotiatedPrice(request.prices, row);
    const score = computeScore({ ...row, cost: negotiatedCost ?? row.cost }, request, scope.ranges);
    return {
      ...row,
      score,
      negotiatedCost,
      price: (problem.costs[index] as number) / 100,
      isPinned: !!problem.pinned[index],
      serves: getServedPlaces(problem, index).length,
    };
  });
  return planned.sort(
    (a, b) =>
      Number(b.isPinned) - Number(a.isPinned) ||
      b.serves - a.serves ||
      a.price - b.price ||
      a.id.localeCompare(b.id) ||
      a.key - b.key,
  );
}
