import { matchNames } from "@/lib/billboard-choice";
import type { PlannedBillboard } from "@/lib/plan";
import type { LockReport } from "@/lib/plan-lock";
import type { PlanRequest } from "@/lib/plan-request";
import { type RowRef, type Scope, toRowKey } from "../search";
import { type Sent, toPlannedKey } from "./sent-plan";
import { listBillboards, type Problem, STANDING } from "./solver/problem";
import { Selection } from "./solver/selection";
import { limitNew } from "./solver/spend-limit";

/**
 * While the locked billboards fit the brief they are all bought, and otherwise the fewest go that must.
 * As in a revision, only those that are lost are replaced, unless the budget is larger or the goal is another.
 */
export function standLocked(
  { problem, candidates }: { problem: Problem; candidates: RowRef[] },
  locked: Sent,
  { lock, approved = [], budget, goal }: PlanRequest,
): Problem {
  const isApproved = matchNames(approved);
  const byRow = new Map(
    locked.billboards.flatMap((billboard, index): [string, number][] => {
      const isLast = lock?.billboards[index]?.isChosen || isApproved(billboard);
      return billboard.row ? [[toRowKey(billboard.row), isLast ? STANDING.approved : STANDING.sent]] : [];
    }),
  );
  const standings = Uint8Array.from(candidates, (row) => byRow.get(toRowKey(row)) ?? STANDING.new);
  const kept = listBillboards(problem).filter((billboard) => standings[billboard]);
  const lost = locked.billboards.length - kept.length;
  const addsFreely = !lock || budget > lock.budget || goal !== lock.goal;
  const isNew = (billboard: number): boolean => !standings[billboard] && !problem.pinned[billboard];
  const limits = addsFreely ? problem.limits : [...problem.limits, limitNew(problem.costs, isNew, lost)];
  const forced = canBuyAll(problem, kept) && {
    bought: problem.pinned.map((isPinned, billboard) => Number(!!isPinned || !!standings[billboard])),
    isWhole: !addsFreely && lost === 0,
  };
  return { ...problem, standings, limits, forced: forced || undefined };
}

function canBuyAll(problem: Problem, billboards: number[]): boolean {
  const selection = new Selection(problem);
  for (const billboard of billboards.filter((each) => !problem.pinned[each])) {
    if (!selection.canAdd(billboard)) return false;
    selection.add(billboard);
  }
  return selection.isAllowed;
}

/** The billboards in the lock's order, so that a swap changes no other's number, and what became of the lock. */
export function followLock(
  scope: Scope,
  locked: Sent,
  billboards: PlannedBillboard[],
): { billboards: PlannedBillboard[]; lock: LockReport } {
  const positions = new Map(locked.billboards.map(({ row }, index) => [row && toRowKey(row), index]));
  const rows = billboards.map((billboard) => ({ billboard, at: positions.get(toPlannedKey(scope, billboard)) }));
  const kept = new Set(rows.flatMap(({ at }) => at ?? []));
  const last = locked.billboards.length;
  return {
    billboards: rows.sort((a, b) => (a.at ?? last) - (b.at ?? last)).map(({ billboard }) => billboard),
    lock: {
      kept: kept.size,
      added: billboards.length - kept.size,
      dropped: locked.billboards.flatMap(({ id }, index) => (kept.has(index) ? [] : id)),
    },
  };
}
