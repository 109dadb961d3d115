import type { UseQueryResult } from "@tanstack/react-query";
import { type Nullable, parseAsNativeArrayOf, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useEffect } from "react";
import type { Input } from "@/lib/contracts";
import type { Dataset } from "@/lib/dataset";
import { DATASET_KINDS } from "@/lib/dataset-kind";
import type { Filter } from "@/lib/filter";
import type { LatLon } from "@/lib/geo/bounds";
import type { NearbyResult } from "@/lib/nearby";
import { parseAsFilter } from "@/lib/rules-url";
import { parseAsLength } from "@/lib/search-url";
import { useOperation } from "../data/use-operation";
import { parseAsLatLon } from "../search/use-focus";

interface NearbyUrl {
  at: LatLon | null;
  kind: Dataset["kind"];
  name: string | null;
  radiusM: number;
  filters: Filter[];
}

export interface Nearby extends NearbyUrl {
  change(values: Partial<Nullable<NearbyUrl>>): void;
  dataset: Dataset | undefined;
  request: Input<"nearby"> | undefined;
  query: UseQueryResult<NearbyResult>;
}

const NEARBY_URL = {
  at: parseAsLatLon,
  kind: parseAsStringLiteral(DATASET_KINDS).withDefault("billboards"),
  name: parseAsString,
  radiusM: parseAsLength.withDefault(300),
  filters: parseAsNativeArrayOf(parseAsFilter),
};
const URL_KEYS = { at: "near", kind: "near-kind", name: "near-in", radiusM: "near-radius", filters: "near-where" };

/** What is near a clicked point, in one of the datasets being searched. It closes when that one leaves the search. */
export function useNearby(searched: Dataset[]): Nearby {
  const [url, setUrl] = useQueryStates(NEARBY_URL, { urlKeys: URL_KEYS });
  const { kind, radiusM, filters } = url;
  const dataset = searched.find((each) => each.kind === kind && each.name === (url.name ?? each.name));
  const at = dataset ? url.at : null;
  // The address names the dataset, so that its filters are never put to another.
  const unnamed = at && url.name === null ? dataset?.name : undefined;
  useEffect(() => {
    if (unnamed !== undefined) void setUrl({ name: unnamed });
  }, [unnamed, setUrl]);

  const request = at && dataset ? { kind, name: dataset.id, at, radiusM, filters } : undefined;
  function change(values: Partial<Nullable<NearbyUrl>>): void {
    const startsOver = !dataset || values.at === null;
    void setUrl({ ...(startsOver && { name: null, filters: null }), ...values });
  }
  return {
    ...url,
    at,
    change,
    dataset,
    request,
    query: useOperation("nearby", request, { dependsOn: [dataset?.version, dataset?.revision] }),
  };
}
