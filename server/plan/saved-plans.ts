import { randomUUID } from "node:crypto";
import PQueue from "p-queue";
import { negotiatedPrice } from "@/lib/billboard-choice";
import { holdsCircle } from "@/lib/geo/ring";
import {
  figuresOf,
  type Plan,
  type PlanRef,
  type PlanRequest,
  type PlanSource,
  planRequestSchema,
  type SavedPlan,
  type SavePlanRequest,
} from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import { selectFresh, selectOne } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { insertRows } from "../clickhouse/write";
import { processWide } from "../process-wide";
import { makePlan } from "./make-plan";

type Head = Omit<SavedPlan, "request" | "figures"> & {
  save: string;
  deleted: boolean;
  request: string;
  figures: string;
};

/** The figures that plans saved at schema 3 lack. */
function laterFigures({ ring, radiusM }: PlanRequest): Pick<Plan, "idleBans" | "idlePrices" | "exact"> {
  return { idleBans: [], idlePrices: [], exact: !ring || holdsCircle(ring, radiusM) };
}

const oneAtATime = processWide("plan saves", () => new PQueue({ concurrency: 1 }));

/** The newest revision of each plan, or else all revisions, newest first. */
function headsOf(condition: Sql, each = sql`id`): Promise<Head[]> {
  return selectFresh(sql`
    SELECT id, revision, save, deleted, name, request, figures, formatDateTime(saved_at, '%FT%TZ', 'UTC') AS savedAt
    FROM plans WHERE ${condition} ORDER BY revision DESC, saved_at, save LIMIT 1 BY ${each}`);
}

async function headOf(id: string): Promise<Head> {
  const [head] = await headsOf(sql`id = ${param("UUID", id)}`);
  if (!head || head.deleted) throw new Refusal("This plan has been deleted.", "not-found");
  return head;
}

function toSaved({ id, name, revision, savedAt, ...stored }: Head): SavedPlan {
  const request = planRequestSchema.parse(JSON.parse(stored.request));
  return { id, name, revision, savedAt, request, figures: { ...laterFigures(request), ...JSON.parse(stored.figures) } };
}

/** Newest first. */
export async function listPlans(): Promise<SavedPlan[]> {
  return (await headsOf(sql`1`))
    .filter(({ deleted }) => !deleted)
    .map(toSaved)
    .sort((a, b) => b.savedAt.localeCompare(a.savedAt));
}

/** Newest first. */
export async function listRevisions(id: string): Promise<SavedPlan[]> {
  await headOf(id);
  return (await headsOf(sql`id = ${param("UUID", id)} AND NOT deleted`, sql`revision`)).map(toSaved);
}

/** A saved plan has the billboards and prices that it was saved with, whatever has happened to the datasets. */
export async function planOf(
  source: PlanSource,
  signal?: AbortSignal,
): Promise<{ name: string; request: PlanRequest; plan: Plan }> {
  if ("request" in source)
    return { name: "Plan", request: source.request, plan: await makePlan(source.request, signal) };
  const newest = await headOf(source.saved);
  const [head] = await headsOf(
    sql`id = ${param("UUID", newest.id)} AND revision = ${param("UInt32", source.revision ?? newest.revision)}`,
  );
  if (!head) throw new Refusal(`This plan has no revision ${source.revision}.`, "not-found");
  const { plan } = await selectOne<{ plan: string }>(
    sql`SELECT plan FROM plans WHERE id = ${param("UUID", head.id)} AND save = ${param("UUID", head.save)}`,
  );
  const { request } = toSaved(head);
  return { name: head.name, request, plan: readStoredPlan(plan, request) };
}

function readStoredPlan(json: string, request: PlanRequest): Plan {
  const plan: Plan = JSON.parse(json);
  if (plan.idleBans) return plan;
  const billboards = plan.billboards.map((row) => ({ ...row, negotiatedCost: negotiatedPrice(request.prices, row) }));
  return { ...plan, ...laterFigures(request), billboards };
}

/** Saves a new plan, a copy, a new name or a new revision. */
export async function savePlan({ name, source, over }: SavePlanRequest): Promise<PlanRef> {
  const { request, plan } = await planOf(source);
  const body = {
    name,
    request: JSON.stringify({ ...request, snapshot: undefined }),
    figures: JSON.stringify(figuresOf(plan)),
    plan: JSON.stringify(plan),
  };
  return append(over, body);
}

export async function deletePlan(over: PlanRef): Promise<void> {
  await append(over, { deleted: true });
}

function append(over: PlanRef | undefined, body: object): Promise<PlanRef> {
  const newer = (): Refusal =>
    new Refusal("Someone has saved a newer version of this plan. Save yours as a new plan, or open theirs.", "stale");
  return oneAtATime.add(async () => {
    if (over && (await headOf(over.id)).revision !== over.revision) throw newer();
    const [ref, save] = [{ id: over?.id ?? randomUUID(), revision: (over?.revision ?? 0) + 1 }, randomUUID()];
    await insertRows("plans", [{ ...ref, save, ...body }]);
    // Another server may have claimed the same revision meanwhile.
    const [winner] = await headsOf(sql`id = ${param("UUID", ref.id)} AND revision = ${param("UInt32", ref.revision)}`);
    if (winner?.save !== save) throw newer();
    return ref;
  });
}
