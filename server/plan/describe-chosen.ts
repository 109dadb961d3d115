import { negotiatedPrice } from "@/lib/billboard-choice";
import type { PlannedBillboard, PlanRequest } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import { computeScore } from "@/lib/score";
import { LOST_TABLE } from "../clickhouse/plain-error";
import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { insertRows } from "../clickhouse/write";
import { createScratchTable, dropScratchTable } from "../datasets/scratch-table";
import { describedRows } from "../search/described-rows";
import type { Scope } from "../search/scope";
import type { Candidate } from "./load-candidates";
import { getServedPlaces, type Problem } from "./solver/problem";

/** Pins first, then those that serve the most places. */
export async function describeChosen(
  scope: Scope,
  request: PlanRequest,
  problem: Problem,
  candidates: Candidate[],
  chosen: number[],
): Promise<PlannedBillboard[]> {
  const table = await createScratchTable(sql`version UInt64, key UInt32`);
  try {
    await insertRows(
      table,
      chosen.map((index) => candidates[index] as Candidate),
    );
    const isChosen = sql`${scope.inventory} AND (version, key) IN (SELECT * FROM ${param("Identifier", table)})`;
    const rows = await selectFresh<Omit<PlannedBillboard, "price" | "score" | "isPinned" | "serves"> & Candidate>(
      await describedRows({ ...scope, inventory: isChosen, billboards: isChosen }, true),
      { lane: "heavy", signal: scope.signal },
    );
    if (rows.length !== chosen.length) throw new Refusal(LOST_TABLE, "unavailable");
    const indexByKey = new Map(
      chosen.map((index) => [`${candidates[index]?.version} ${candidates[index]?.key}`, index]),
    );
    const planned = rows.map(({ version, ...row }) => {
      const index = indexByKey.get(`${version} ${row.key}`) as number;
      const negotiatedCost = negotiatedPrice(request.prices, row);
      const score = computeScore({ reach: row.reach, cost: negotiatedCost ?? row.cost }, request, scope.ranges);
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
  } finally {
    await dropScratchTable(table);
  }
}
