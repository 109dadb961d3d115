import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type Nullable, useQueryStates } from "nuqs";
import type { PlanSource, SavedPlan } from "@/lib/plan";
import { isSamePlan, PLAN_URL, type PlanUrl, planRequestOf } from "@/lib/plan-url";
import { isRefusal } from "@/lib/refusal";
import { fetchJson, messageOf } from "../data/fetch-json";
import type { Search } from "../search/use-search";

export function useSavedPlans(): UseQueryResult<SavedPlan[]> {
  return useQuery({
    queryKey: ["plans"],
    queryFn: ({ signal }) => fetchJson<SavedPlan[]>("/api/plans", undefined, signal),
  });
}

/** Newest first. */
export function useRevisions(id: string | null): UseQueryResult<SavedPlan[]> {
  return useQuery({
    queryKey: ["plans", id],
    queryFn: ({ signal }) => fetchJson<SavedPlan[]>("/api/plans/revisions", { id }, signal),
    enabled: id !== null,
  });
}

export interface Planner {
  url: PlanUrl;
  change(values: Partial<Nullable<PlanUrl>>): void;
  /** The revision of a saved plan that the address names, and that plan's newest. */
  saved: { opened: SavedPlan; latest: SavedPlan } | undefined;
  /** Why the plan that the address names cannot be opened. Nothing is solved in its place. */
  failure: string | undefined;
  /** That revision as it was saved until something is changed, and then a plan to solve. Undefined with no budget. */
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
  const { data, error } = useRevisions(url.plan);
  const isDeleted = isRefusal(error) && error.code === "not-found";
  const [latest] = isDeleted ? [] : (data ?? []);
  const opened = latest && data?.find(({ revision }) => revision === (url.revision ?? latest.revision));
  const wanted = request && planRequestOf(request, url);
  const answered = answer && planRequestOf({ ...answer.request, snapshot: answer.ranking.snapshot }, url);
  const isAsSaved = !url.fresh && opened && wanted && isSamePlan(opened.request, wanted);
  const live = answered && (url.plan === null || opened) ? { request: answered } : undefined;
  const failure = error ? messageOf(error) : latest && `“${latest.name}” has no revision ${url.revision}.`;
  const change = (values: Partial<Nullable<PlanUrl>>): void => void setUrl(values);
  return {
    url,
    change,
    saved: opened && latest && { opened, latest },
    failure: opened ? undefined : failure,
    source: isAsSaved ? { saved: opened.id, revision: opened.revision } : live,
    togglePin: (id) => change({ pin: toggled(url.pin, id), ban: without(url.ban, id) }),
    toggleBan: (id) => change({ ban: toggled(url.ban, id), pin: without(url.pin, id) }),
    ban: (ids) =>
      change({
        ban: [...new Set([...url.ban, ...ids])],
        pin: url.pin.filter((pin) => !ids.some((id) => pin === id || pin.endsWith(`/${id}`))),
      }),
    setPrice: (id, price) =>
      change({ price: [...url.price.filter((other) => other.id !== id), ...(price === null ? [] : [{ id, price }])] }),
  };
}
