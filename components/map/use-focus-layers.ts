import type { Layer } from "@deck.gl/core";
import { useMemo } from "react";
import type { MapPlace } from "@/lib/map-data";
import { findNearestPlace } from "@/lib/nearest-place";
import type { SiteBillboard } from "@/lib/site";
import { type Focus, isSameSite } from "../search/use-focus";
import { type FocusedSite, focusCircleLayers, focusRingLayer } from "./layers/focus-layer";
import { drawMarks, fanOut, type PlacedMark } from "./layers/marks-layer";
import type { Palette } from "./palette";
import type { SearchLayers } from "./use-search-layers";

interface Focused {
  hovered: Focus["hovered"];
  selected: SiteBillboard | undefined;
  hoveredPlace: MapPlace | undefined;
  selectedPlace: MapPlace | undefined;
}

/** What is hovered or selected: its circle, to go below the numbered marks, and its own marks, to go above them. */
export function useFocusLayers(
  { hovered, selected, hoveredPlace, selectedPlace }: Focused,
  { marks, places, radiusM, colouring }: SearchLayers,
  palette: Palette,
): Record<"below" | "above", Layer[]> {
  return useMemo(() => {
    if (!radiusM) return { below: [], above: [] };
    const sites: FocusedSite[] = [];
    const fanned: PlacedMark[] = [];
    for (const at of [selected, hovered]) {
      if (!at) continue;
      const here = marks?.filter((mark) => isSameSite(mark, at)) ?? [];
      const own = here.find((mark) => mark.key === at.key && mark.dataset === at.dataset);
      if (!fanned.some((mark) => isSameSite(mark, at))) fanned.push(...fanOut(here, own));
      sites.push({
        lat: at.lat,
        lon: at.lon,
        nearest: own ?? (at === selected ? selected.nearest : findNearestPlace(at, places ?? [], radiusM)),
        shiftPixels: fanned.find(({ rank }) => rank === own?.rank)?.shiftPixels ?? 0,
      });
    }
    const circled = [hoveredPlace, selectedPlace].filter((place) => place !== undefined);
    return {
      below: focusCircleLayers(sites, circled, radiusM, palette),
      above: [
        ...(fanned.length > 0 ? drawMarks("front-marks", fanned, colouring, palette) : []),
        ...(sites.length > 0 ? [focusRingLayer(sites, palette)] : []),
      ],
    };
  }, [hovered, selected, hoveredPlace, selectedPlace, marks, places, radiusM, colouring, palette]);
}
