import { hashKey } from "@tanstack/react-query";
import { type Nullable, useQueryStates } from "nuqs";
import { useMemo, useState } from "react";
import { readSavedRequest } from "@/lib/address-refs";
import { counted } from "@/lib/format";
import type { PlanPage, PlanSource } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import { isSamePlan, PLAN_URL, type PlanUrl, toPlanRequest } from "@/lib/plan-url";
import { type ChoiceIndex, indexChoices, type Mark, mark, setPrices, settleChoices } from "../grid/choices";
import { type Steps, useSteps } from "../grid/use-steps";
import { useUndoKeys } from "../grid/use-undo-keys";
import { useTab } from "../results/use-tab";
import type { Search } from "../search/use-search";
import { takeStep } from "../ui/history-step";
import { type DraftState, useDraft } from "./use-draft";
import { isCurrent, usePlanPage } from "./use-plan-data";
import { type SavedPlanState, useSavedPlan } from "./use-saved-plan";

export interface Planner extends SavedPlanState, Steps, Omit<DraftState, "draft"> {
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
  choices: ChoiceIndex;
  /** Gives or takes a pin, a ban or an approval, as one step. A name is `dataset/id`, or a bare id. */
  mark(kind: Mark, names: string[], isOn: boolean): void;
  ban(names: string[]): void;
  /** Four-week prices by name, as one step. Null goes back to the list price. */
  reprice(prices: Map<string, number | null>, note?: string): void;
  setPrice(name: string, price: number | null): void;
  /** Starts a revision of the saved plan that was opened, with whatever has been changed since. */
  revise(): void;
  /** Leaves a revision for a plan that ignores the one that was sent. */
  planAfresh(): void;
  currency: string;
}

export interface BriefProps {
  search: Search;
  planner: Planner;
}

const DONE = {
  pin: ["Unpinned", "Pinned"],
  ban: ["Unbanned", "Banned"],
  reject: ["Restored", "Rejected"],
  approve: ["Unapproved", "Approved"],
};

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
  const { billboards } = search.url;
  const settled = useMemo(() => ({ ...address, ...settleChoices(address, billboards) }), [address, billboards]);
  const url = revisesAgain ? { ...settled, from: { saved: opened.id, revision: opened.revision } } : settled;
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

  // A pin that a ban has overruled leaves the address too, or it would return when the ban is lifted.
  const settle = (values: Partial<Nullable<PlanUrl>>): Partial<Nullable<PlanUrl>> => {
    const { pin, ban, approve } = { ...settled, ...values };
    if (![pin, ban, approve].some((list) => list?.length) && !("ban" in values)) return values;
    return { ...values, ...settleChoices({ pin: pin ?? [], ban: ban ?? [], approve: approve ?? [] }, billboards) };
  };
  const change = (values: Partial<Nullable<PlanUrl>>): void => void setUrl(settle(values), takeStep(values));
  // Back undoes these.
  const step = (values: Partial<Nullable<PlanUrl>>): void => void setUrl(settle(values), { history: "push" });
  const steps = useSteps(settled, datasets, step);
  useUndoKeys(steps);
  const choose: Steps["choose"] = (values, label) => steps.choose(settle(values), label);
  const describe = (names: string[]): string => {
    const [name = ""] = names;
    const dataset = billboards.find((each) => name.startsWith(`${each}/`));
    return new Set(names).size > 1 ? counted(names.length, "billboard") : name.slice(dataset ? dataset.length + 1 : 0);
  };
  const setMark: Planner["mark"] = (kind, names, isOn) => {
    const { pin, ban, approve } = mark(settled, kind, names, isOn, billboards);
    choose(
      { pin, ban, approve },
      `${DONE[kind === "ban" && url.from ? "reject" : kind][Number(isOn)]} ${describe(names)}`,
    );
  };
  const reprice: Planner["reprice"] = (prices, note = "") =>
    choose({ price: setPrices(url.price, prices, billboards) }, `Repriced ${describe([...prices.keys()])}${note}`);
  return {
    ...solving,
    ...steps,
    choose,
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
    choices: useMemo(() => indexChoices(settled), [settled]),
    mark: setMark,
    ban: (names) => setMark("ban", names, true),
    revise: () => opened && step({ from: { saved: opened.id, revision: opened.revision }, "max-new": null }),
    planAfresh: () =>
      step({ from: null, "max-new": null, approve: null, lock: null, fresh: url.plan === null ? null : true }),
    reprice,
    setPrice: (name, price) => reprice(new Map([[name, price]])),
  };
}
