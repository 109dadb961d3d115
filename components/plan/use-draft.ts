import { hashKey, useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import type { PlanRequest } from "@/lib/plan-request";
import { isRefusedAs } from "../data/failures";
import { useOperation } from "../data/use-operation";
import { isCurrent } from "./use-plan-data";

export interface DraftState {
  /** Undefined until this very request is solved. */
  draft: string | undefined;
  error: Error | null;
  /** The draft is a good plan, and the solver is looking for a better one. */
  isImproving: boolean;
  /** Why it could not, which leaves the first plan standing. */
  improvingError: Error | null;
  /** An earlier draft of this request expired while it was on screen. */
  hasExpired: boolean;
  /** Solves the request again, for when the server has said that its draft is `stale`. */
  expire(): void;
}

/** `terms` are what its prices depend on, besides the rows. */
export function useDraft(request: PlanRequest | undefined, terms: unknown): DraftState {
  const [expired, setExpired] = useState<{ draft: string; request: string }>();
  const options = { dependsOn: [expired?.draft, terms] };
  const first = useOperation("firstPlan", request, options);
  const found = isCurrent(first) ? first.data : undefined;
  const canImprove = !!found && !found.isFinal;
  const best = useOperation("draftPlan", canImprove ? request : undefined, options);
  const draft = canImprove && isCurrent(best) ? best.data?.draft : found?.draft;
  const expire = (): void => void (draft && setExpired({ draft, request: hashKey([request]) }));

  // Any page or map layer of the draft may be the first to learn that it has expired.
  const cache = useQueryClient().getQueryCache();
  const noteFailure = useEffectEvent((error: unknown, key: string) => {
    if (draft && isRefusedAs(error, "stale") && key.includes(JSON.stringify({ draft }))) expire();
  });
  useEffect(
    () =>
      cache.subscribe((event) => {
        if (event.type === "updated" && event.action.type === "error")
          noteFailure(event.action.error, event.query.queryHash);
      }),
    [cache],
  );

  return {
    draft,
    error: first.error,
    isImproving: canImprove && !isCurrent(best) && !best.error,
    improvingError: best.error,
    hasExpired: !!expired && expired.request === hashKey([request]),
    expire,
  };
}
