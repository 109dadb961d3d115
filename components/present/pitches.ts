import type { CoverageLayers } from "@/lib/client-link";
import { buildPitch, type Pitch } from "@/lib/pitch";
import type { PlanPage } from "@/lib/plan";
import type { UnitSystem } from "@/lib/units";
import type { KeyEntry } from "../map/map-key";
import type { Palette } from "../map/palette";
import type { Search } from "../search/use-search";

export type ShownPitch = Pitch & { isBehind: boolean; isSynthetic: boolean };

export function pitchPlan(plan: PlanPage, units: UnitSystem, isBehind: boolean): ShownPitch {
  return { ...buildPitch(plan.asked, plan, units), isBehind, isSynthetic: plan.synthetic };
}

/** Undefined until its numbers are known. */
export function pitchSearch({ answer, totals, url, isStale }: Search): ShownPitch | undefined {
  if (!answer || !totals.data) return undefined;
  const { places, synthetic } = answer.ranking;
  return {
    ...buildPitch(answer.request, { ...totals.data, places }, url.units),
    isBehind: isStale || totals.isPlaceholderData,
    isSynthetic: synthetic,
  };
}

export function buildMapKey(palette: Palette, { matches, places, planned }: Partial<CoverageLayers>): KeyEntry[] {
  const inRange = matches?.form === "cells" ? "Billboards in range, by density" : "Billboard in range";
  return [
    { label: planned ? "Planned billboard" : inRange, colour: palette.billboard },
    // A group holds uncovered places too.
    {
      label: places?.form === "clusters" ? "Locations, grouped" : "Covered location",
      colour: palette.place,
      isHollow: true,
    },
    { label: "Not covered", colour: palette.uncovered },
  ];
}
