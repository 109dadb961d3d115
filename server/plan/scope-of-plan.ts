import type { Plan } from "@/lib/plan";
import { isRefusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import { resolveScope, type Scope } from "../search";

/** The question on the plan's own rows, or undefined once they are gone. */
export function scopeOfPlan(question: Question, { snapshot }: Plan, signal?: AbortSignal): Promise<Scope | undefined> {
  return resolveScope({ ...question, snapshot }, signal).catch((error) =>
    isRefusal(error) && error.code === "stale" ? undefined : Promise.reject(error),
  );
}
