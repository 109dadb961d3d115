import type { ReactNode } from "react";
import { counted, formatCount } from "@/lib/format";
import { heldRadiusM } from "@/lib/geo/ring";
import { FATES, type Fate, type Inspection, MAX_RINGS_AWAY } from "@/lib/lab";
import { formatLength } from "@/lib/units";
import { css } from "../map/palette";
import type { Search } from "../search/use-search";
import { FactList } from "../ui/fact-list";
import { FATE_MARKS } from "./fate-marks";

export function ringsAwayText(ringsAway: number | null): string {
  return ringsAway === null ? `more than ${MAX_RINGS_AWAY} rings away` : `${counted(ringsAway, "ring")} away`;
}

function FateMark({ fate }: { fate: Fate }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden className="size-3.5 shrink-0">
      <path d={FATE_MARKS[fate].path} fill={css(FATE_MARKS[fate].colour)} />
    </svg>
  );
}

export function InspectTab({
  inspection: { counts, billboards, cells, ring, radiusM },
  search,
}: {
  inspection: Inspection;
  search: Search;
}): ReactNode {
  const length = (metres: number): string => formatLength(metres, search.url.units);
  const inCircle = counts.missed + counts.measured + counts.sure;
  const nearestMissed = billboards.find(({ fate }) => fate === "missed");
  const farthestMatched = billboards.findLast(({ fate }) => fate === "measured" || fate === "sure");
  const total = inCircle + counts.wasted;
  return (
    <>
      <h2 className="text-[17px] leading-snug tracking-tight">
        This ring misses{" "}
        <strong className={`font-semibold ${counts.missed ? "text-bad" : "text-good"}`}>
          {counts.missed ? formatCount(counts.missed) : "none"}
        </strong>{" "}
        of the {counted(inCircle, "billboard")} within {length(radiusM)}
      </h2>
      <ul aria-label="Billboards by fate" className="space-y-1.5">
        {FATES.map((fate) => (
          <li key={fate} className="flex items-center gap-2">
            <FateMark fate={fate} /> <span className="grow">{FATE_MARKS[fate].label}</span>{" "}
            <strong className="font-semibold">{formatCount(counts[fate])}</strong>
          </li>
        ))}
      </ul>
      {billboards.length < total && (
        <p className="text-xs text-muted">
          The map shows the nearest {formatCount(billboards.length)} of these {formatCount(total)}.
        </p>
      )}
      {nearestMissed && (
        <p className="rounded-lg bg-warn-wash p-2.5 text-warn">
          The nearest missed billboard is {length(nearestMissed.distanceM)} off, but{" "}
          {ringsAwayText(nearestMissed.ringsAway)}.{" "}
          {farthestMatched &&
            farthestMatched.distanceM > nearestMissed.distanceM &&
            `One ${length(farthestMatched.distanceM)} off matched, since its cell is in the ring.`}
        </p>
      )}
      <FactList
        facts={[
          ["Probe's cell", cells[0]?.cell],
          ["Ring", `${counted(cells.length, "cell")}, at resolution ${ring.resolution} with k = ${ring.k}`],
          [
            "Sure to hold",
            ring.k === 0
              ? "Nothing: a point can lie on its cell's edge"
              : `${length(heldRadiusM(ring))}, anywhere on Earth`,
          ],
        ]}
      />
      <p className="text-xs text-muted">Drag the marker, or click a place or the map, to inspect another point.</p>
    </>
  );
}
