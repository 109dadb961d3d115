import { OUTDATED_PLAN } from "@/lib/by-place";
import type { PlannedBillboard, PlanSource } from "@/lib/plan";
import { isRefusal, Refusal } from "@/lib/refusal";
import type { BillboardKey, Numbered } from "@/lib/why";
import { loadPlan } from "../plan/load-plan";
import { type PlanBody, writeTerms } from "../plan/plan-bodies";
import { type Brief, resolveBrief } from "../plan/resolve-brief";
import { resolveScope, type Scope, takeSnapshot } from "../search";

/** A plan whose rows and terms are still today's, so that it can be changed by one billboard. */
export interface OpenPlan {
  source: PlanSource;
  body: PlanBody;
  scope: Scope;
  brief: Brief;
}

/** The plan's question on today's rows, or undefined if they are not those that it was solved on. */
export async function findOwnScope({ request, plan }: PlanBody, signal?: AbortSignal): Promise<Scope | undefined> {
  const scope = await resolveScope(request, signal).catch((error) =>
    isRefusal(error) && ["not-found", "invalid"].includes(error.code) ? undefined : Promise.reject(error),
  );
  return scope && String(takeSnapshot(scope)) === String(plan.snapshot) ? scope : undefined;
}

export async function tryOpenPlan(source: PlanSource, signal?: AbortSignal): Promise<OpenPlan | undefined> {
  const body = await loadPlan(source);
  const scope = await findOwnScope(body, signal);
  if (!scope || writeTerms(scope) !== body.terms) return undefined;
  return { source, body, scope, brief: await resolveBrief(scope, body.request, signal) };
}

export async function openPlan(source: PlanSource, signal?: AbortSignal): Promise<OpenPlan> {
  const open = await tryOpenPlan(source, signal);
  if (!open) throw new Refusal(OUTDATED_PLAN, "conflict");
  return open;
}

/** -1 if the plan does not have it. */
export const findIndex = ({ plan }: PlanBody, { dataset, key }: BillboardKey): number =>
  plan.billboards.findIndex((billboard) => billboard.key === key && billboard.dataset === dataset);

export function requireIndex(body: PlanBody, billboard: BillboardKey): number {
  const index = findIndex(body, billboard);
  if (index < 0) throw new Refusal("That billboard is not in this plan.", "not-found");
  return index;
}

export function toNumbered({ plan }: PlanBody, index: number): Numbered {
  const { dataset, key, id, price } = plan.billboards[index] as PlannedBillboard;
  return { dataset, key, id, price, number: index + 1 };
}
