import { createSerializer } from "nuqs/server";
import type { PlanRequest } from "./plan-request";
import { PLAN_URL, toPlanUrl } from "./plan-url";
import type { PlanRef } from "./saved-plan";
import type { Weights } from "./score";
import type { Question } from "./search-request";
import { SEARCH_URL, toSearchUrl } from "./search-url";

const withQuery = createSerializer({ ...SEARCH_URL, ...PLAN_URL });

// Each is a path on the app, at which the map shows the same answer.

export const searchLink = (request: Question & Weights): string => withQuery("/", toSearchUrl(request));

export function coverageLink(question: Question): string {
  return withQuery("/?view=Coverage", toSearchUrl({ ...question, reachWeight: 0.5, costWeight: 0.5 }));
}

export function planLink(request: PlanRequest, saved?: PlanRef): string {
  return withQuery("/?view=Plan", {
    ...toSearchUrl(request),
    ...toPlanUrl(request),
    plan: saved?.id,
    revision: saved?.revision,
  });
}
