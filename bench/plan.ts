import { planRequestSchema } from "@/lib/plan-request";
import type { SpendRule } from "@/lib/plan-rules";
import { METRES_IN } from "@/lib/units";
import { draftPlan } from "@/server/plan/drafts";
import { commit } from "@/server/records/commit";
import { search } from "@/server/search";
import { buildRequest } from "./scenarios";
import { cold, forgetEverything, timed } from "./timing";

/** One covers under half of the places, and the other most. */
export const BUDGETS = [25_000, 150_000];

const RULES: SpendRule[] = [
  { column: "State", operator: "=", value: "CA", bound: "min", percent: 20 },
  { column: "format", operator: "=", value: "Indoor screen", bound: "max", percent: 25 },
];

export interface PlanRun {
  ms: number;
  gap: number;
  covered: number;
}

export interface PlanResults {
  searchMs: number;
  /** For each budget. */
  runs: Record<"plain" | "ruled", PlanRun>[];
}

/** The most of 35,000 places covered at 1 mile, with and without two spend rules. */
export async function measurePlan(): Promise<PlanResults> {
  const request = buildRequest({ places: 35000, radiusM: METRES_IN.mi });
  const searchMs = (await cold(() => search(request))).ms;
  const run = async (budget: number, spendRules: SpendRule[]): Promise<PlanRun> => {
    await forgetEverything();
    await forgetDrafts();
    const { ms, value } = await timed(() => draftPlan(planRequestSchema.parse({ ...request, budget, spendRules })));
    return { ms, gap: value.plan.gap, covered: value.plan.placesCovered };
  };
  const runs = [];
  for (const budget of BUDGETS) runs.push({ plain: await run(budget, []), ruled: await run(budget, RULES) });
  return { searchMs, runs };
}

/** A draft is kept for a day, and would answer the same request at once. */
export function forgetDrafts(): Promise<void> {
  return commit((records, write) => {
    for (const { body } of records.all("draft")) write.remove("draft", body);
  });
}
