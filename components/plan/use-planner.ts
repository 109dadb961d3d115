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
  toggleBan(id: string): void;
  ban(ids: string[]): void;
  setPrice(id: string, price: number | null): void;
}

const without = (ids: string[], id: string): string[] => ids.filter((other) => other !== id);
const toggled = (ids: string[], id: string): string[] => (ids.includes(id) ? without(ids, id) : [...ids, id]);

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
    togglePin: (id) => change({ pin: toggled(url.pin, id), ban: without(url.ban, id) }),
    toggleBan: (id) => change({ ban: toggled(url.ban, id), pin: without(url.pin, id) }),
    ban: (ids) => change({ ban: [...new Set([...url.ban, ...ids])], pin: url.pin.filter((id) => !ids.includes(id)) }),
    setPrice: (id, price) =>
      change({ price: [...url.price.filter((other) => other.id !== id), ...(price === null ? [] : [{ id, price }])] }),
  };
}
