import type { CoverageLayers } from "@/lib/client-link";
import { buildPitch, type Pitch } from "@/lib/pitch";
import type { PlanPage } from "@/lib/plan";
import type { UnitSystem } from "@/lib/units";
import { css, type Palette, rampColour } from "../map/palette";
import type { Slide } from "../map/slide-image";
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

export function buildMapKey(
  palette: Palette,
  isPlan: boolean,
  showsUncovered: boolean,
  { matches, places }: Partial<CoverageLayers> = {},
): Slide["key"] {
  const billboards = isPlan
    ? { label: "Planned billboard", colour: css(rampColour(palette.ramp, 0.85)) }
    : matches?.form === "cells"
      ? { label: "Billboards in range, by density", colour: css(palette.violets[1]) }
      : { label: "Billboard in range", colour: css(rampColour(palette.ramp, 0.55)) };
  // A group holds uncovered places too.
  const place = places?.form === "clusters" ? "Locations, grouped" : showsUncovered ? "Covered location" : "Location";
  return [
    billboards,
    { label: place, colour: css(palette.place), isHollow: true },
    ...(showsUncovered ? [{ label: "Not covered", colour: css(palette.uncovered) }] : []),
  ];
}
