import type { UseQueryResult } from "@tanstack/react-query";
import { createLoader, useQueryStates } from "nuqs";
import type { Input } from "@/lib/contracts";
import { findByRef } from "@/lib/dataset-refs";
import { listSideDatasets, type Versus, type VersusLayer, type VersusResult } from "@/lib/versus";
import { buildVersusPitch, type VersusPitch } from "@/lib/versus-pitch";
import { readVersusUrl, toVersusUrl, VERSUS_URL } from "@/lib/versus-url";
import { useOperation } from "../data/use-operation";
import type { View } from "../map/use-map-view";
import { useIsPresenter } from "../providers";
import { useTab } from "../results/use-tab";
import type { Search } from "../search/use-search";

export function useVersusChoice(): [Partial<Versus>, (value: Partial<Versus>) => void] {
  const [url, setUrl] = useQueryStates(VERSUS_URL);
  return [readVersusUrl(url), (value) => void setUrl(toVersusUrl(value))];
}

export interface Comparison {
  /** Given while the Coverage view, or a presentation of it, has both sides. */
  versus: Versus | undefined;
  query: UseQueryResult<VersusResult>;
  pitch: VersusPitch | undefined;
  isBehind: boolean;
}

export function useVersus(search: Search): Comparison {
  const { answer, url, isStale } = search;
  const { versus, sides, dependsOn } = useSides(search);
  const query = useOperation("versus", answer && sides && { ...answer.question, ...sides }, { dependsOn });
  const pitch = answer && versus && query.data && buildVersusPitch(answer.question, versus, query.data, url.units);
  return { versus, query, pitch, isBehind: isStale || query.isPlaceholderData };
}

export function useVersusLayer(search: Search, view: View | undefined): UseQueryResult<VersusLayer> {
  const { sides, dependsOn } = useSides(search);
  const question = search.answer?.question;
  return useOperation("mapVersus", question && view && sides && { question, block: view.block, ...sides }, {
    dependsOn,
  });
}

interface Sides {
  versus: Versus | undefined;
  /** Without the rival's name, so that typing it asks for nothing. */
  sides: Pick<Input<"versus">, "us" | "them"> | undefined;
  dependsOn: unknown;
}

function useSides({ hidden, datasets = [] }: Search): Sides {
  const [[inAddress], [tab]] = [useVersusChoice(), useTab()];
  const { us, them, rivalName } = hidden === undefined ? inAddress : readVersusUrl(createLoader(VERSUS_URL)(hidden));
  const shownTab = useIsPresenter() ? "Coverage" : tab;
  const view = hidden === undefined ? shownTab : new URLSearchParams(hidden).get("view");
  const sides = view === "Coverage" && us && them ? { us, them } : undefined;
  // A side's dataset need not be in the search's snapshot.
  const dependsOn = (sides ? listSideDatasets(sides) : [])
    .map((ref) => findByRef(datasets, "billboards", ref))
    .map((dataset) => [dataset?.version, dataset?.revision]);
  return { versus: sides && { ...sides, rivalName }, sides, dependsOn };
}
