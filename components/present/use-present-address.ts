import { useSearchParams } from "next/navigation";
import { mapQueryRefs } from "@/lib/address-refs";
import { findByRef } from "@/lib/dataset-refs";
import { GRID_URL } from "@/lib/grid-url";
import { PLAN_URL } from "@/lib/plan-url";
import type { Search } from "../search/use-search";

/** The address that opens Present on what is on screen. */
export function usePresentAddress({ url, datasets = [] }: Search, view?: "Plan" | "Coverage"): string {
  // Present needs nothing of a plan but its id.
  const query = new URLSearchParams(
    [...useSearchParams()].filter(
      ([key]) => !(key in PLAN_URL || key in GRID_URL) || (view === "Plan" && ["plan", "revision"].includes(key)),
    ),
  );
  if (view === "Coverage") query.set("view", view);
  // It opens on the whole plan, or on all the places.
  query.delete("map");
  // What settled the distance here may have been left out.
  if (!query.has("radius")) query.set("units", url.units);
  // With ids, its address never comes to show another dataset that has taken a name.
  return `/present/open?${mapQueryRefs(String(query), (kind, ref) => findByRef(datasets, kind, ref)?.id ?? ref)}`;
}
