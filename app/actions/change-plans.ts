"use server";

import { planRefSchema } from "@/lib/plan";
import type { Outcome } from "@/lib/refusal";
import { act } from "@/server/http/act";
import { deletePlan } from "@/server/plan/saved-plans";

export async function deletePlanAction(input: unknown): Promise<Outcome<void>> {
  return act(planRefSchema, input, deletePlan);
}
