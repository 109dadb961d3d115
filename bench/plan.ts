import { planRequestSchema } from "@/lib/plan";
import { METRES_IN } from "@/lib/units";
import { draftPlan } from "@/server/plan/drafts";
import { commit } from "@/server/records/commit";
import { search } from "@/server/search";
import { buildRequest } from "./scenarios";
import { cold, forgetEverything, timed } from "./timing";

export const BUDGETS = [25_000, 150_000];

export interface PlanResults {
  searchMs: number;
  runs: { budget: number; ms: number; gap: number; covered: number }[];
}

/** The most of 35,000 places covered at 1 mile, on a budget that covers about half and one that covers most. */
export async function measurePlan(): Promise<PlanResults> {
  const request = buildRequest({ places: 35000, radiusM: METRES_IN.mi });
  const searchMs = (await cold(() => search(request))).ms;
  const runs = [];
  for (const budget of BUDGETS) {
    await forgetEverything();
    await forgetDrafts();
    const { ms, value } = await timed(() => draftPlan(planRequestSchema.parse({ ...request, budget })));
    runs.push({ budget, ms, gap: value.plan.gap, covered: value.plan.placesCovered });
  }
  return { searchMs, runs };
}

/** A draft is kept for a day, and would answer the same request at once. */
export function forgetDrafts(): Promise<void> {
  return commit((records, write) => {
    for (const { body } of records.all("draft")) write.remove("draft", body);
  });
}
