import type { UseQueryResult } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import { useEffect, useMemo } from "react";
import type { Dataset } from "@/lib/dataset";
import { firstChoice } from "@/lib/first-choice";
import { RULES_URL, type RulesUrl } from "@/lib/rules-url";
import type { SearchRequest } from "@/lib/search-request";
import type { Totals } from "@/lib/search-result";
import type { UrlChange } from "@/lib/search-url";
import { parseSearchQuery, SEARCH_URL, type SearchUrl, toSearchRequest } from "@/lib/search-url";
import { isRefusedAs } from "../data/failures";
import { type AnswerState, useAnswer } from "../data/use-answer";
import { useOperation } from "../data/use-operation";
import { useIsPresenter } from "../providers";
import { takeStep } from "../ui/history-step";
import { useAddressGuard } from "./use-address-guard";
import { useFollowedDatasets } from "./use-followed-datasets";
import { useLocalUnits } from "./use-local-units";

const ADDRESS = { ...SEARCH_URL, ...RULES_URL };

/** URL → request → answer: everything that a screen knows of the search. */
export interface Search extends AnswerState {
  url: SearchUrl & RulesUrl;
  /** Changes the search as a step that Back undoes, and returns to its first page unless told otherwise. */
  change(values: UrlChange): void;
  request: SearchRequest | undefined;
  /** Undefined while they load. */
  datasets: Dataset[] | undefined;
  /** Those whose rows the answer holds. */
  searched: Dataset[];
  /** The dataset of places that the address names. */
  placeSet: Dataset | undefined;
  totals: UseQueryResult<Totals>;
  /** The query that was given, with the names that its datasets have now. */
  hidden: string | undefined;
}

/** `given` is the search's query string in Present, whose address holds only an id for it. */
export function useSearch(given?: string): Search {
  useAddressGuard();
  const [inAddress, setUrl] = useQueryStates(ADDRESS);
  const { datasets, error: datasetsError, hidden } = useFollowedDatasets(given);
  const isForClient = useIsPresenter() || given !== undefined;
  // Before a client, a ring that misses billboards would make the headline false.
  const fixed = useMemo(
    () => (isForClient ? { ...parseSearchQuery(hidden ?? ""), resolution: null, k: null } : {}),
    [isForClient, hidden],
  );
  const url = { ...inAddress, ...fixed };
  const change = (values: UrlChange): void => void setUrl({ page: null, ...values }, takeStep(values));

  const isBlank = url.billboards.length === 0 && url.places === null;
  useEffect(() => {
    if (isBlank && datasets?.length) void setUrl((given) => firstChoice(datasets, given));
  }, [isBlank, datasets, setUrl]);

  const billboardSet = datasets?.find(({ kind, name }) => kind === "billboards" && name === url.billboards[0]);
  const awaitsUnits = useLocalUnits(given === undefined ? billboardSet : undefined);
  const asked = datasets && !awaitsUnits ? toSearchRequest(url) : undefined;
  // Present lists nothing, and so is sent no billboard's rate, score or vendor.
  const request = asked && isForClient ? { ...asked, limit: 0 } : asked;
  const state = useAnswer(request, datasets ?? []);
  const totals = useOperation("totals", state.answer?.question);
  const searched =
    datasets
      ?.filter(({ kind, name }) => kind === "billboards" || name === url.places)
      .filter(({ version }) => state.answer?.ranking.snapshot.some((entry) => entry.startsWith(`${version}.`))) ?? [];
  return {
    ...state,
    searched,
    placeSet: datasets?.find(({ kind, name }) => kind === "places" && name === url.places),
    error: state.error ?? (datasets && !isRefusedAs(datasetsError, "signed-out") ? null : datasetsError),
    hidden,
    url,
    change,
    request,
    datasets,
    totals,
  };
}
