import type { UseQueryResult } from "@tanstack/react-query";
import type { Output } from "@/lib/contracts";
import type { PlanUrl } from "@/lib/plan-url";
import { Refusal } from "@/lib/refusal";
import { isOnlyRenamedSince, type SavedPlan } from "@/lib/saved-plan";
import { isRefusedAs } from "../data/failures";
import { useOperation } from "../data/use-operation";

export const useRevisions = (id: string | null): UseQueryResult<Output<"planRevisions">> =>
  useOperation("planRevisions", id === null ? undefined : { id }, { isLive: true });

export interface SavedPlanState {
  /** The revision of a saved plan that the address names, and that plan's newest. */
  saved: { opened: SavedPlan; latest: SavedPlan } | undefined;
  /** Why the plan that the address names cannot be opened. Nothing is solved in its place. */
  failure: Error | undefined;
}

export function useSavedPlan({ plan, revision }: Pick<PlanUrl, "plan" | "revision">): SavedPlanState {
  const { data, error } = useRevisions(plan);
  const revisions = isRefusedAs(error, "not-found") ? [] : (data?.revisions ?? []);
  const [latest] = revisions;
  const named = revisions.find((each) => each.revision === (revision ?? latest?.revision));
  // A rename adds a revision, but leaves this plan the latest.
  const opened = named && isOnlyRenamedSince(revisions, named.revision) ? latest : named;
  if (opened && latest) return { saved: { opened, latest }, failure: undefined };
  return {
    saved: undefined,
    failure: error ?? (latest && new Refusal(`“${latest.name}” has no revision ${revision}.`)),
  };
}
