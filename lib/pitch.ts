import { describePlaces } from "./describe-places";
import { counted, formatCompact, formatCount } from "./format";
import type { PlanFigures } from "./plan";
import type { Question } from "./search-request";
import type { Totals } from "./search-result";
import { formatLength, type UnitSystem } from "./units";

/** Coverage in the words used before a client. It holds no rate. */
export interface Pitch {
  covered: number;
  places: number;
  /** Follows "X of Y". */
  claim: string;
  support: string;
}

export function pitchOf(
  question: Question,
  figures: PlanFigures | (Totals & { places: number }),
  units: UnitSystem,
): Pitch {
  const [billboards, audience, unit] =
    "matched" in figures
      ? [figures.matched, figures.weeklyImpressions, "weekly impressions"]
      : [figures.billboardCount, figures.impressions, "impressions"];
  return {
    covered: figures.placesCovered,
    places: figures.places,
    claim: `${describePlaces(question)} locations have a billboard within ${formatLength(question.radiusM, units)}`,
    support: [counted(billboards, "billboard"), audience && `${formatCompact(audience)} ${unit}`]
      .filter(Boolean)
      .join(" · "),
  };
}

export const titleOf = ({ covered, places, claim }: Pitch): string =>
  `${formatCount(covered)} of ${formatCount(places)} ${claim}`;
