import type { UseQueryResult } from "@tanstack/react-query";
import { type Nullable, parseAsNativeArrayOf, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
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

/** What is near a clicked point, in one of the datasets being searched. */
export function useNearby(searched: Dataset[]): Nearby {
  const [url, setUrl] = useQueryStates(NEARBY_URL, { urlKeys: URL_KEYS });
  const ofKind = searched.filter(({ kind }) => kind === url.kind);
  const dataset = ofKind.find(({ name }) => name === url.name) ?? ofKind[0];
  const { at, kind, radiusM, filters } = url;
  const request = at && dataset ? { kind, name: dataset.id, at, radiusM, filters } : undefined;
  return {
    ...url,
    change: (values) => void setUrl(values),
    dataset,
    request,
    query: useOperation("nearby", request, { dependsOn: [dataset?.version, dataset?.revision] }),
  };
}
