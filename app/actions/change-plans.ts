"use server";

import { type PlanRef, planRefSchema, savePlanSchema } from "@/lib/plan";
import type { Outcome } from "@/lib/refusal";
import { act } from "@/server/http/act";
import { deletePlan, savePlan } from "@/server/plan/saved-plans";

export async function savePlanAction(input: unknown): Promise<Outcome<PlanRef>> {
  return act(savePlanSchema, input, savePlan);
}

export async function deletePlanAction(input: unknown): Promise<Outcome<void>> {
  return act(planRefSchema, input, deletePlan);
}
