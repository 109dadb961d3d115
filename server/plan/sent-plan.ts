import { isNamed } from "@/lib/billboard-choice";
import { findByRef } from "@/lib/dataset-refs";
import type { LatLon } from "@/lib/geo/bounds";
import type { PlanRequest } from "@/lib/plan-request";
import type { SentBillboard } from "@/lib/plan-revision";
import { isRefusal, Refusal } from "@/lib/refusal";
import { select } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import type { Condition } from "../conditions/condition";
import { inventoryCondition, type Scope } from "../search";
import { loadPlan } from "./load-plan";
import { type Problem, STANDING } from "./solver/problem";
import { limitNew } from "./solver/spend-limit";

export interface RowRef {
  version: number;
  key: number;
}

/** The plan that a revision starts from. */
export interface Sent {
  /** `row` is absent for one that is no longer listed. */
  billboards: (SentBillboard & { row: RowRef | undefined })[];
  /** Selects those rows. */
  listed: Condition;
  /** A saved plan's budget, or else its cost if that is known. */
  budget: number | undefined;
}

export const toRowKey = ({ version, key }: RowRef): string => `${version} ${key}`;

type Listed = RowRef & LatLon & Pick<SentBillboard, "id" | "name" | "vendor">;

/** Finds a sent plan's billboards in today's datasets, by dataset and id. */
export async function resolveSent(
  scope: Scope,
  from: NonNullable<PlanRequest["from"]>,
  signal?: AbortSignal,
): Promise<Sent> {
  const { billboards, cost: budget } = "saved" in from ? await loadSaved(from) : from;
  const ids = param(
    "Array(String)",
    billboards.map(({ id }) => id),
  );
  const listed = await select<Listed>(
    sql`SELECT version, key, id, name, vendor, lat, lon FROM billboards WHERE ${inventoryCondition(scope)} AND id IN ${ids} ORDER BY key`,
    { lane: "heavy", signal },
  );
  const namesakes = new Map<string, Listed[]>();
  for (const row of listed)
    namesakes.set(`${row.version} ${row.id}`, [...(namesakes.get(`${row.version} ${row.id}`) ?? []), row]);

  const found = billboards.map((sent) => {
    const dataset = findByRef(scope.billboardSets, "billboards", sent.dataset);
    // Files repeat ids, and then the nearest is meant.
    const away = (row: Listed): number => Math.hypot(row.lat - (sent.lat ?? row.lat), row.lon - (sent.lon ?? row.lon));
    const row = namesakes
      .get(`${dataset?.version} ${sent.id}`)
      ?.sort((a, b) => away(a) - away(b))
      .shift();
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
export function standSent(
  { problem, candidates }: { problem: Problem; candidates: RowRef[] },
  sent: Sent,
  request: PlanRequest,
): Problem {
  const { approved = [], budget } = request;
  const isLarger = sent.budget !== undefined && budget > sent.budget;
  const byRow = new Map(
    sent.billboards.flatMap((billboard): [string, number][] => {
      const isApproved = approved.some((name) => isNamed(billboard, name));
      const standing = isApproved ? STANDING.approved : isLarger ? STANDING.held : STANDING.sent;
      return billboard.row ? [[toRowKey(billboard.row), standing]] : [];
    }),
  );
  const standings = Uint8Array.from(candidates, (row) => byRow.get(toRowKey(row)) ?? STANDING.new);
  const lost = sent.billboards.length - standings.filter(Boolean).length;
  const maxNew = request.maxNew ?? (isLarger ? undefined : lost);
  const isNew = (billboard: number): boolean => !standings[billboard] && !problem.pinned[billboard];
  const limits = maxNew === undefined ? problem.limits : [...problem.limits, limitNew(problem.costs, isNew, maxNew)];
  return { ...problem, standings, limits };
}
