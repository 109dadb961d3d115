import type { UseQueryResult } from "@tanstack/react-query";
import { type Nullable, useQueryStates } from "nuqs";
import { useEffect } from "react";
import { type Dataset, type DatasetRef, DEMO_BRAND } from "@/lib/dataset";
import type { SearchRequest } from "@/lib/search-request";
import type { Totals } from "@/lib/search-result";
import { requestOf, SEARCH_URL, type SearchUrl } from "@/lib/search-url";
import { type AnswerState, useAnswer } from "../data/use-answer";
import { useDatasets } from "../data/use-datasets";
import { useRouteQuery } from "../data/use-route-query";

export type UrlChange = Partial<Nullable<SearchUrl>>;

/** URL → request → answer: everything that a screen knows of the search. */
export interface Search extends AnswerState {
  url: SearchUrl;
  /** Changes the search, and returns to its first page unless told otherwise. */
  change(values: UrlChange): void;
  request: SearchRequest | undefined;
  /** Undefined while they load. */
  datasets: Dataset[] | undefined;
  /** Those whose rows the answer holds. */
  searched: Dataset[];
  totals: UseQueryResult<Totals>;
}

export function useSearch(): Search {
  const [url, setUrl] = useQueryStates(SEARCH_URL);
  // Back undoes a choice of data, but not each step of a slider.
  const change = (values: UrlChange): void => {
    const isChoice = ["billboards", "places", "brand", "category"].some((key) => key in values);
    void setUrl({ page: null, ...values }, { history: isChoice ? "push" : "replace" });
  };
  const { data: datasets, error: datasetsError } = useDatasets();

  const isBlank = url.billboards.length === 0 && url.places === null;
  useEffect(() => {
    if (isBlank && datasets?.length) void setUrl(firstChoice(datasets));
  }, [isBlank, datasets, setUrl]);

  const request = datasets && requestOf(url);
  const state = useAnswer(request, JSON.stringify(datasets ?? []));
  const totals = useRouteQuery<Totals>("/api/totals", state.answer?.question);
  const searched =
    datasets
      ?.filter(({ kind, name }) => kind === "billboards" || name === url.places)
      .filter(({ version }) => state.answer?.ranking.snapshot.some((pin) => pin.startsWith(`${version}.`))) ?? [];
  return {
    ...state,
    searched,
    error: state.error ?? (datasets ? null : datasetsError),
    url,
    change,
    request,
    datasets,
    totals,
  };
}

/** The newest imported pair if there is one, and otherwise the demo. */
function firstChoice(datasets: Dataset[]): UrlChange {
  const choices = [false, true].map((synthetic) => pairOf(datasets, synthetic));
  return (
    choices.find((choice) => choice.billboards && choice.places) ??
    choices.find((choice) => choice.billboards || choice.places) ??
    {}
  );
}

/** The newest billboards and places of the demo, or of what was imported. The two are never mixed. */
export function pairOf(datasets: Dataset[], synthetic: boolean): UrlChange {
  const newest = (kind: Dataset["kind"]): string | null =>
    datasets.find((dataset) => dataset.kind === kind && dataset.synthetic === synthetic)?.name ?? null;
  const billboards = newest("billboards");
  return {
    billboards: billboards === null ? null : [billboards],
    places: newest("places"),
    where: null,
    exclude: null,
    area: null,
    brand: synthetic ? [DEMO_BRAND] : null,
    category: null,
  };
}

/** Puts a dataset that has just been imported into the search. */
export function showImported({ url, datasets = [], change }: Search, { kind, name }: DatasetRef): void {
  const isOnDemo = datasets.some(
    (dataset) => dataset.synthetic && dataset.kind === "places" && dataset.name === url.places,
  );
  const billboards = url.billboards.includes(name) ? url.billboards : [name];
  change({
    ...(isOnDemo && pairOf(datasets, false)),
    ...(kind === "billboards"
      ? { billboards, ...(billboards !== url.billboards && { where: null }) }
      : { places: name, brand: null, category: null }),
  });
}
