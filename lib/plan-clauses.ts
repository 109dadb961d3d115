import { z } from "zod";
import { describeExclusion } from "./exclusion";
import { describeFlight, getFlight } from "./flight";
import type { PlanRequest } from "./plan-request";
import { describeSpendRule } from "./plan-rules";

/** Something that a brief asks for at a price, with the brief as it would be without it. */
export interface Clause {
  kind: z.infer<typeof clausePriceSchema>["kind"];
  label: string;
  without: PlanRequest;
}

export const clausePriceSchema = z.object({
  kind: z.enum(["revision", "lock", "dates", "exclusion", "spend", "priority", "most"]),
  label: z.string(),
  places: z.int().describe("How many more places the plan would cover without the clause."),
  priorityPlaces: z.int().describe("The same, of the priority places."),
  impressions: z.number().describe("How many more impressions it would have."),
  saving: z.number().describe("How much less it would cost."),
  isProven: z.boolean().describe("False if either plan may be short of the best."),
});
export type ClausePrice = z.infer<typeof clausePriceSchema>;

/** Without the first of them, a revision is a fresh plan. */
export function listClauses(request: PlanRequest, formatAmount: (amount: number) => string): Clause[] {
  const { from, lock, exclusions, spendRules = [], priority = [], most } = request;
  const flight = getFlight(request);
  const clause = (kind: Clause["kind"], label: string, change: Partial<PlanRequest>): Clause => ({
    ...{ kind, label },
    without: { ...request, ...change },
  });
  const afresh = { from: undefined, maxNew: undefined, approved: undefined, lock: undefined };
  const revision = from ? [clause("revision", "Keeping to the plan that was sent", afresh)] : [];
  // Nothing moves under a lock, so every other clause would seem to be free.
  if (lock) return [...revision, clause("lock", "Locking the plan", { lock: undefined })];
  return [
    ...revision,
    flight && clause("dates", `Free from ${describeFlight(flight)}`, { start: undefined }),
    ...exclusions.map((exclusion, index) =>
      clause("exclusion", describeExclusion(exclusion), { exclusions: exclusions.toSpliced(index, 1) }),
    ),
    ...spendRules.map((rule, index) =>
      clause("spend", describeSpendRule(rule, formatAmount), { spendRules: spendRules.toSpliced(index, 1) }),
    ),
    priority.length > 0 && clause("priority", "Priority places first", { priority: undefined }),
    most !== undefined && clause("most", `At most ${most} per place`, { most: undefined }),
  ].filter((each) => !!each);
}
