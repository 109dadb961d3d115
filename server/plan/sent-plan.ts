import { matchNames } from "@/lib/billboard-choice";
import { findByRef } from "@/lib/dataset-refs";
import type { PlanRequest } from "@/lib/plan-request";
import type { SentBillboard } from "@/lib/plan-revision";
import { isRefusal, Refusal } from "@/lib/refusal";
import type { Billboard } from "@/lib/search-result";
import type { Condition } from "../conditions/condition";
import { type RowRef, type Scope, toRowKey } from "../search";
import { findListed } from "./find-listed";
import { loadPlan } from "./load-plan";
import { type Problem, STANDING } from "./solver/problem";
import { limitNew } from "./solver/spend-limit";

/** The plan that a revision starts from, or the billboards of a lock. */
export interface Sent {
  /** `row` is absent for one that is no longer listed. */
  billboards: (SentBillboard & { row: RowRef | undefined })[];
  /** Selects those rows. */
  listed: Condition;
  /** A saved plan's budget, or else its cost if that is known. */
  budget: number | undefined;
}

export const toRowRef = ({ billboardSets }: Scope, { dataset, key }: Pick<Billboard, "dataset" | "key">): RowRef => ({
  version: billboardSets.find(({ name }) => name === dataset)?.version ?? 0,
  key,
});

export const toPlannedKey = (scope: Scope, billboard: Billboard): string => toRowKey(toRowRef(scope, billboard));

/** Finds a sent plan's billboards in today's datasets, by dataset and id. */
export async function resolveSent(
  scope: Scope,
  from: NonNullable<PlanRequest["from"]>,
  signal?: AbortSignal,
): Promise<Sent> {
  const { billboards, cost: budget } = "saved" in from ? await loadSaved(from) : from;
  const rows = await findListed(scope, billboards, signal);
  const found = billboards.map((sent, index) => {
    const dataset = findByRef(scope.billboardSets, "billboards", sent.dataset);
    const row = rows[index];
    const { id, name, vendor, lat, lon } = row ?? sent;
    const ref = row && { version: row.version, key: row.key };
    return { dataset: dataset?.name ?? sent.dataset, id, name, vendor, price: sent.price, lat, lon, row: ref };
  });
  return { billboards: found, listed: { kind: "rows", rows: found.flatMap(({ row }) => row ?? []) }, budget };
}

async function loadSaved(source: {
  saved: string;
  revision?: number | undefined;
}): Promise<{ billboards: SentBillboard[]; cost: number }> {
  const { plan, request } = await loadPlan(source).catch((error) => {
    if (!isRefusal(error) || error.code !== "not-found") throw error;
    throw new Refusal("The plan that this revises has been deleted. Plan afresh, or revise another.", "not-found");
  });
  return { billboards: plan.billboards, cost: request.budget };
}

/** A larger budget keeps all that is left and adds freely. Otherwise only as many are added as were lost. */
export function applySentPlan(
  { problem, candidates }: { problem: Problem; candidates: RowRef[] },
  sent: Sent,
  request: PlanRequest,
): Problem {
  const { approved = [], budget } = request;
  const isLarger = sent.budget !== undefined && budget > sent.budget;
  const isApproved = matchNames(approved);
  const byRow = new Map(
    sent.billboards.flatMap((billboard): [string, number][] => {
      const standing = isApproved(billboard) ? STANDING.approved : isLarger ? STANDING.held : STANDING.sent;
      return billboard.row ? [[toRowKey(billboard.row), standing]] : [];
    }),
  );
  const standings = Uint8Array.from(candidates, (row) => byRow.get(toRowKey(row)) ?? STANDING.new);
  const lost = sent.billboards.length - standings.filter(Boolean).length;
  // A lock has a limit of its own.
  const maxNew = request.maxNew ?? (isLarger || request.lock ? undefined : lost);
  const isNew = (billboard: number): boolean => !standings[billboard] && !problem.pinned[billboard];
  const limits = maxNew === undefined ? problem.limits : [...problem.limits, limitNew(problem.costs, isNew, maxNew)];
  return { ...problem, standings, limits };
}
