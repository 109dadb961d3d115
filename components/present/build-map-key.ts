import type { CoverageLayers } from "@/lib/client-link";
import type { KeyEntry } from "../map/map-key";
import type { Palette } from "../map/palette";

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
