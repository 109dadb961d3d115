import type { UseQueryResult } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import { useEffect } from "react";
import type { Dataset } from "@/lib/dataset";
import { firstChoice } from "@/lib/first-choice";
import type { SearchRequest } from "@/lib/search-request";
import type { Totals } from "@/lib/search-result";
import type { UrlChange } from "@/lib/search-url";
import { requestOf, SEARCH_URL, type SearchUrl } from "@/lib/search-url";
import { type AnswerState, useAnswer } from "../data/use-answer";
import { useDatasets } from "../data/use-datasets";
import { useRouteQuery } from "../data/use-route-query";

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

/** `fixed` holds the values that the address does not. */
export function useSearch(fixed?: Partial<SearchUrl>): Search {
  const [inAddress, setUrl] = useQueryStates(SEARCH_URL);
  const url = { ...inAddress, ...fixed };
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
