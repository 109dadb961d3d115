import type { ReactNode } from "react";
import type { CoveragePoint } from "@/lib/coverage";
import { RADIUS_STOPS } from "@/lib/slider-stops";
import { formatLength, METRES_IN } from "@/lib/units";
import type { Answer } from "../data/use-answer";
import { useOperation } from "../data/use-operation";
import type { Search } from "../search/use-search";
import { Curve } from "../ui/curve";
import { Loaded } from "../ui/loaded";

const TICKS_M = { km: [100, 1000, 10_000], mi: [500 * METRES_IN.ft, METRES_IN.mi, 10 * METRES_IN.mi] };

/** Coverage against radius, which also sets the radius. */
export function CoverageCurve({
  search: { url, change },
  answer,
  className,
}: {
  search: Search;
  answer: Answer;
  className?: string;
}): ReactNode {
  // It does not depend on the radius, so dragging it asks for nothing.
  const curve = useOperation("coverageCurve", {
    ...answer.question,
    radiusM: 1000,
    ring: undefined,
  });
  const computeShare = ({ covered }: CoveragePoint): number => covered / (answer.ranking.places || 1);
  return (
    <Loaded query={curve} waiting="Working out the curve…">
      {(all) => (
        <Curve
          label="Coverage against radius"
          isLog
          points={all
            .filter(({ radiusM }) => RADIUS_STOPS[url.units].includes(radiusM))
            .map((point) => ({ x: point.radiusM, y: computeShare(point) }))}
          marker={{
            x: url.radius,
            y: computeShare(all.findLast(({ radiusM }) => radiusM <= url.radius + 1e-6) ?? { radiusM: 0, covered: 0 }),
          }}
          ticks={TICKS_M[url.units]}
          format={(radiusM) => formatLength(radiusM, url.units)}
          onPick={(radius) => change({ radius })}
          className={className}
        />
      )}
    </Loaded>
  );
}
