import { describePlaces } from "@/lib/describe-places";
import { counted, formatCompact, formatCount } from "@/lib/format";
import type { PlanPage, PlanSource } from "@/lib/plan";
import { formatLength } from "@/lib/units";
import { useRouteQuery } from "../data/use-route-query";
import { css, type Palette, rampColour } from "../map/palette";
import type { Slide } from "../map/slide-image";
import type { Search } from "../search/use-search";

/** Coverage in the words used before a client. It holds no rate. */
export interface Pitch {
  covered: number;
  places: number;
  /** Follows "X of Y". */
  claim: string;
  support: string;
  isBehind: boolean;
}

/** Of a plan if there is one, and otherwise of the search. Undefined until its numbers are known. */
export function usePitch({ answer, totals, url, isStale }: Search, source: PlanSource | undefined): Pitch | undefined {
  const plan = useRouteQuery<PlanPage>("/api/plan", source && { source, offset: 0 });
  const figures = source
    ? plan.data && {
        ...plan.data,
        billboards: plan.data.billboardCount,
        audience: plan.data.impressions && `${formatCompact(plan.data.impressions)} impressions`,
      }
    : totals.data &&
      answer && {
        ...totals.data,
        places: answer.ranking.places,
        billboards: totals.data.matched,
        audience: totals.data.weeklyImpressions && `${formatCompact(totals.data.weeklyImpressions)} weekly impressions`,
      };
  if (!figures || !answer) return undefined;
  return {
    covered: figures.placesCovered,
    places: figures.places,
    claim: `${describePlaces(answer.request)} locations have a billboard within ${formatLength(answer.request.radiusM, url.units)}`,
    support: [counted(figures.billboards, "billboard"), figures.audience].filter(Boolean).join(" · "),
    isBehind: isStale || (source ? plan : totals).isPlaceholderData,
  };
}

export function keyOf(palette: Palette, isPlan: boolean, showsUncovered: boolean): Slide["key"] {
  return [
    {
      label: isPlan ? "Planned billboard" : "Billboard in range",
      colour: css(rampColour(palette.ramp, isPlan ? 0.85 : 0.55)),
    },
    { label: showsUncovered ? "Covered location" : "Location", colour: css(palette.place), isHollow: true },
    ...(showsUncovered ? [{ label: "Not covered", colour: css(palette.uncovered) }] : []),
  ];
}

export const titleOf = ({ covered, places, claim }: Pitch): string =>
  `${formatCount(covered)} of ${formatCount(places)} ${claim}`;
