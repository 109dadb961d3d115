import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { counted } from "@/lib/format";
import { ringFits } from "@/lib/geo/ring";
import type { Inspection, WorstCases } from "@/lib/lab";
import type { Ranking } from "@/lib/search-result";
import type { Search } from "../search/use-search";

interface RingFixProps {
  search: Search;
  ranking: Ranking;
  inspection: Inspection | undefined;
  worst: UseQueryResult<WorstCases>;
}

/** What the whole search misses, and the smallest k with which neither it nor the probe misses anything. */
export function RingFix({ search: { totals, change }, ranking, inspection, worst }: RingFixProps): ReactNode {
  const missed = totals.data?.missed;
  const losslessK = worst.isPlaceholderData ? undefined : worst.data?.losslessK;
  // The probe need not stand on a place.
  const steps = inspection?.billboards.flatMap(({ fate, ringsAway }) => (fate === "missed" ? (ringsAway ?? []) : []));
  const k = losslessK == null ? undefined : Math.max(losslessK, ...(steps ?? []));
  const fix = (label: string, ring: Parameters<Search["change"]>[0]): ReactNode => (
    <button type="button" className="button button-primary" onClick={() => change(ring)}>
      {label}
    </button>
  );
  return (
    <div
      role="status"
      className="flex min-h-12 items-center justify-between gap-2 rounded-lg border border-line px-2.5"
    >
      <span>
        The whole search misses{" "}
        <strong className={`font-semibold whitespace-nowrap ${missed ? "text-bad" : ""}`}>
          {missed === undefined ? "…" : counted(missed, "billboard")}
        </strong>
        .
      </span>
      {losslessK !== undefined &&
        (k !== undefined && k > ranking.k && ringFits(k, ranking.places)
          ? fix(`Fix: k = ${k}`, { resolution: ranking.resolution, k })
          : fix("Fix: automatic", { resolution: null, k: null }))}
    </div>
  );
}
