import type { PlaceRow } from "@/lib/by-place";
import { useOperation } from "../../data/use-operation";
import type { BriefProps } from "../../plan/use-planner";
import { findSources } from "../../why/find-sources";

/** One place with more of its billboards than a page lists. It waits while `key` is undefined. */
export function usePlace(brief: BriefProps, key: number | undefined): PlaceRow | undefined {
  const { source } = findSources(brief);
  const { data } = useOperation("placeRows", source && key !== undefined ? { source, place: key } : undefined, {
    dependsOn: brief.search.datasets,
  });
  return data?.rows.find((row) => row.key === key);
}
