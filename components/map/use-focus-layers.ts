import type { Layer } from "@deck.gl/core";
import { useMemo } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import type { MapPlace } from "@/lib/map-data";
import { findNearestPlace } from "@/lib/nearest-place";
import { billboardRef } from "@/lib/search-result";
import type { SiteBillboard } from "@/lib/site";
import { isSameSite } from "../search/use-focus";
import { type FocusedSite, focusCircleLayers, focusRingLayer } from "./layers/focus-layer";
import { drawMarks, fanOut, type PlacedMark } from "./layers/marks-layer";
import type { Palette } from "./palette";
import type { SearchLayers } from "./use-search-layers";

interface Focused {
  hovered: LatLon | undefined;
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
    for (const at of [selected, isSameSite(hovered, selected) ? undefined : hovered]) {
      if (!at) continue;
      const own = at === selected ? selected : undefined;
      const here = marks?.filter((mark) => isSameSite(mark, at)) ?? [];
      const picked = own && here.find((mark) => billboardRef(mark) === billboardRef(own));
      const placed = fanOut(here, picked);
      fanned.push(...placed);
      sites.push({
        lat: at.lat,
        lon: at.lon,
        nearest: picked ?? (own ? own.nearest : (here[0] ?? findNearestPlace(at, places ?? [], radiusM))),
        shiftPixels: placed.find(({ rank }) => rank === picked?.rank)?.shiftPixels ?? 0,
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
