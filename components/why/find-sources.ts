import type { GridSource } from "@/lib/grid";
import { type WeighedQuestion, weighedQuestionSchema } from "@/lib/why";
import type { BriefProps } from "../plan/use-planner";

/** What is on screen: the search, on the rows that it answered from, and the plan or else that search. */
export function findSources({ search: { answer }, planner }: BriefProps): {
  question: WeighedQuestion | undefined;
  source: GridSource | undefined;
} {
  const question = answer && weighedQuestionSchema.parse({ ...answer.request, snapshot: answer.ranking.snapshot });
  return {
    question,
    source: planner.isWanted ? planner.source && { plan: planner.source } : question && { search: question },
  };
}
