import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import type { GridSource, SelectedBillboard } from "@/lib/grid";
import { billboardRef } from "@/lib/search-result";
import { callOperation } from "../data/call-operation";
import type { Planner } from "../plan/use-planner";
import type { Search } from "../search/use-search";

/** The billboards that are ticked in the grid or lassoed on the map, to be pinned, banned or repriced together. */
export interface Selection {
  /** By `billboardRef`. */
  billboards: ReadonlyMap<string, SelectedBillboard>;
  replace(billboards: SelectedBillboard[]): void;
  /** Selects the matches inside a lasso or, in the Plan view, the plan's billboards. */
  selectArea(corners: LatLon[]): void;
  error: Error | null;
}

export function findGridSource({ answer }: Search, { isWanted, source }: Planner): GridSource | undefined {
  if (isWanted) return source && { plan: source };
  return answer && { search: { ...answer.request, snapshot: answer.ranking.snapshot } };
}

export function useSelection(search: Search, planner: Planner): Selection {
  const [billboards, setBillboards] = useState<Selection["billboards"]>(new Map());
  const replace = (rows: SelectedBillboard[]): void =>
    setBillboards(new Map(rows.map((row) => [billboardRef(row), row])));
  const source = findGridSource(search, planner);
  const lasso = useMutation({
    mutationFn: async (area: LatLon[]) => (source ? callOperation("gridSelection", { source, area }) : []),
    onSuccess: replace,
  });
  return { billboards, replace, selectArea: lasso.mutate, error: lasso.error };
}
