import { hashKey } from "@tanstack/react-query";
import { type Nullable, useQueryStates } from "nuqs";
import { useState } from "react";
import { readSavedRequest } from "@/lib/address-refs";
import type { PlanPage, PlanSource } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import { isSamePlan, PLAN_URL, type PlanUrl, toPlanRequest } from "@/lib/plan-url";
import { useTab } from "../results/use-tab";
import type { Search } from "../search/use-search";
import { type DraftState, useDraft } from "./use-draft";
import { isCurrent, usePlanPage } from "./use-plan-data";
import { type SavedPlanState, useSavedPlan } from "./use-saved-plan";

export interface Planner extends SavedPlanState, Omit<DraftState, "draft"> {
  url: PlanUrl;
  change(values: Partial<Nullable<PlanUrl>>): void;
  /** The Plan view is open, with a budget or a saved plan. */
  isWanted: boolean;
  /** The address asks for the saved revision, with nothing changed. */
  isAsSaved: boolean;
  /** The plan on screen, which is the one before while the next is solved. */
  source: PlanSource | undefined;
  /** Its figures. */
  plan: PlanPage | undefined;
  /** The plan on screen is one that the address asks for. */
  isShown: boolean;
  /** No better one is on its way, either, and so it may be saved or exported. */
  isReady: boolean;
  /** Its places are those of the search, so their keys name the same rows. */
  sharesPlaces: boolean;
  /** The search's places are from the same import as those of the saved plan's latest revision. */
  keepsSavedPlaces: boolean;
  togglePin(id: string): void;
  toggleBan(id: string): void;
  toggleApproval(id: string): void;
  ban(ids: string[]): void;
  setPrice(id: string, price: number | null): void;
  /** Starts a revision of the saved plan that was opened, with whatever has been changed since. */
  revise(): void;
  /** Leaves a revision for a plan that owes nothing to the one that was sent. */
  planAfresh(): void;
  currency: string;
}

export interface BriefProps {
  search: Search;
  planner: Planner;
}

const without = (ids: string[], id: string): string[] => ids.filter((other) => other !== id);
const toggled = (ids: string[], id: string): string[] => (ids.includes(id) ? without(ids, id) : [...ids, id]);

export function usePlanner(search: Search): Planner {
  const { request, answer, datasets = [] } = search;
  const [address, setUrl] = useQueryStates(PLAN_URL);
  const { saved, failure } = useSavedPlan(address);
  const opened = saved?.opened;
  const isWanted = useTab()[0] === "Plan" && (address.budget !== null || address.plan !== null);
  const toRequest = (values: PlanUrl): PlanRequest | undefined =>
    isWanted && request ? toPlanRequest(request, { ...values, weeks: search.url.weeks }) : undefined;
  const asked = toRequest(address);
  const isAsSaved = !address.fresh && !!opened && !!asked && isSamePlan(readSavedRequest(opened, datasets), asked);
  // Vendors hold what the opened revision lists, so a further change counts from that, and not from the one before it.
  const revisesAgain =
    !isAsSaved && !!opened && !!address.from && hashKey([address.from]) === hashKey([opened.request.from]);
  const url = revisesAgain ? { ...address, from: { saved: opened.id, revision: opened.revision } } : address;
  const wanted = toRequest(url);

  // A plan is solved on the rows that the search has answered from.
  const needsSolving = !!wanted && !isAsSaved && (url.plan === null || !!opened);
  const isAnswered = !!answer && hashKey([answer.request]) === hashKey([request]);
  const { draft, ...solving } = useDraft(
    needsSolving && isAnswered ? { ...wanted, snapshot: answer.ranking.snapshot } : undefined,
    search.searched.map(({ terms }) => terms),
  );
  const error = needsSolving ? (search.error ?? solving.error) : null;

  const newest = isAsSaved ? { saved: opened.id, revision: opened.revision } : draft ? { draft } : undefined;
  const [last, setLast] = useState<PlanSource>();
  const source = wanted && !error && !failure ? (newest ?? last) : undefined;
  if (hashKey([source]) !== hashKey([last])) setLast(source);
  const page = usePlanPage(source);
  const placeSet = search.searched.find(({ kind }) => kind === "places");
  const hasSearchedPlaces = (solved: { snapshot: string[] } | undefined): boolean =>
    !!placeSet && !!solved?.snapshot.some((entry) => entry.startsWith(`${placeSet.version}.`));

  const isShown = !!newest && isCurrent(page) && (isAsSaved || !search.isStale);

  const change = (values: Partial<Nullable<PlanUrl>>): void => void setUrl(values);
  // Back undoes these.
  const step = (values: Partial<Nullable<PlanUrl>>): void => void setUrl(values, { history: "push" });
  return {
    ...solving,
    error,
    url,
    change,
    saved,
    failure,
    isWanted,
    isAsSaved,
    source,
    plan: page.data,
    currency: page.data?.currency ?? answer?.ranking.currency ?? "",
    isShown,
    isReady: isShown && !solving.isImproving,
    sharesPlaces: hasSearchedPlaces(page.data),
    keepsSavedPlaces: hasSearchedPlaces(saved?.latest.figures),
    togglePin: (id) => change({ pin: toggled(url.pin, id), ban: without(url.ban, id) }),
    toggleBan: (id) =>
      change({ ban: toggled(url.ban, id), pin: without(url.pin, id), approve: without(url.approve, id) }),
    toggleApproval: (id) => change({ approve: toggled(url.approve, id), ban: without(url.ban, id) }),
    ban(ids) {
      const isSpared = (name: string): boolean => !ids.some((id) => name === id || name.endsWith(`/${id}`));
      const ban = [...new Set([...url.ban, ...ids])];
      change({ ban, pin: url.pin.filter(isSpared), approve: url.approve.filter(isSpared) });
    },
    revise: () => opened && step({ from: { saved: opened.id, revision: opened.revision }, "max-new": null }),
    planAfresh: () => step({ from: null, "max-new": null, approve: null, fresh: url.plan === null ? null : true }),
    setPrice: (id, price) =>
      change({ price: [...url.price.filter((other) => other.id !== id), ...(price === null ? [] : [{ id, price }])] }),
  };
}
