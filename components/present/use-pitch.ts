import type { UseQueryResult } from "@tanstack/react-query";
import type { CoverageLayers } from "@/lib/client-link";
import { type Pitch, pitchOf } from "@/lib/pitch";
import type { PlanPage, PlanSource } from "@/lib/plan";
import { useRouteQuery } from "../data/use-route-query";
import { css, type Palette, rampColour } from "../map/palette";
import type { Slide } from "../map/slide-image";
import type { Search } from "../search/use-search";

export const usePlanPage = (source: PlanSource | undefined): UseQueryResult<PlanPage> =>
  useRouteQuery<PlanPage>("/api/plan", source && { source, offset: 0 });

/** Of a plan if there is one, and otherwise of the search. Undefined until its numbers are known. */
export function usePitch(
  { answer, totals, url, isStale }: Search,
  source: PlanSource | undefined,
): (Pitch & { isBehind: boolean; isSynthetic: boolean }) | undefined {
  const plan = usePlanPage(source);
  if (source) {
    const isBehind = plan.isPlaceholderData || ("request" in source && isStale);
    return (
      plan.data && { ...pitchOf(plan.data.asked, plan.data, url.units), isBehind, isSynthetic: plan.data.synthetic }
    );
  }
  if (!answer || !totals.data) return undefined;
  const { places, synthetic } = answer.ranking;
  return {
    ...pitchOf(answer.request, { ...totals.data, places }, url.units),
    isBehind: isStale || totals.isPlaceholderData,
    isSynthetic: synthetic,
  };
}

export function keyOf(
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
