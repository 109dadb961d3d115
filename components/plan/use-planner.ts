import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type Nullable, useQueryStates } from "nuqs";
import type { PlanSource, SavedPlan } from "@/lib/plan";
import { isSamePlan, PLAN_URL, type PlanUrl, planRequestOf } from "@/lib/plan-url";
import { fetchJson } from "../data/fetch-json";
import type { Search } from "../search/use-search";

export function useSavedPlans(isWanted = true): UseQueryResult<SavedPlan[]> {
  return useQuery({
    queryKey: ["plans"],
    queryFn: ({ signal }) => fetchJson<SavedPlan[]>("/api/plans", undefined, signal),
    enabled: isWanted,
  });
}

export interface Planner {
  url: PlanUrl;
  change(values: Partial<Nullable<PlanUrl>>): void;
  /** The saved plan that was opened, if any. */
  saved: SavedPlan | undefined;
  /** That plan as it was saved until something is changed, and then one to solve. Undefined with no budget. */
  source: PlanSource | undefined;
  togglePin(id: string): void;
  ban(ids: string[]): void;
  setPrice(id: string, price: number | null): void;
}

export function usePlanner({ request, answer }: Search): Planner {
  const [url, setUrl] = useQueryStates(PLAN_URL);
  const plans = useSavedPlans(url.plan !== null);
  const saved = plans.data?.find(({ id }) => id === url.plan);
  const wanted = request && planRequestOf(request, url);
  const answered = answer && planRequestOf({ ...answer.request, snapshot: answer.ranking.snapshot }, url);
  const isAsSaved =
    !url.fresh && saved && wanted && saved.revision === url.revision && isSamePlan(saved.request, wanted);
  const live = answered && { request: answered };
  const change = (values: Partial<Nullable<PlanUrl>>): void => void setUrl(values);
  return {
    url,
    change,
    saved,
    source: isAsSaved ? { saved: saved.id, revision: saved.revision } : plans.isLoading ? undefined : live,
    togglePin: (id) =>
      change({
        pin: url.pin.includes(id) ? url.pin.filter((other) => other !== id) : [...url.pin, id],
        ban: url.ban.filter((other) => other !== id),
      }),
    ban: (ids) => change({ ban: [...new Set([...url.ban, ...ids])], pin: url.pin.filter((id) => !ids.includes(id)) }),
    setPrice: (id, price) =>
      change({ price: [...url.price.filter((other) => other.id !== id), ...(price === null ? [] : [{ id, price }])] }),
  };
}
