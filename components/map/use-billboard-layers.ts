import { useMemo } from "react";
import { formatCount } from "@/lib/format";
import { contains, type LatLon } from "@/lib/geo/bounds";
import type { BillboardLayer, Mark } from "@/lib/map-data";
import type { Colouring } from "./colours/colouring";
import type { Dot } from "./colours/dots";
import { plannedLayer } from "./layers/campaign-layers";
import { FIRST_FACING_ZOOM, facingLayers } from "./layers/facing-layer";
import { inventoryLayer } from "./layers/inventory-layer";
import type { MapLayer } from "./layers/map-layer";
import { type MarksLayer, marksLayer } from "./layers/marks-layer";
import { type MatchCells, matchCellsLayer, matchPointsLayer } from "./layers/matches-layer";
import { dotPixels, groupSites } from "./layers/sites";
import type { Palette } from "./palette";
import type { View } from "./use-map-view";

interface BillboardData {
  inventory: BillboardLayer | undefined;
  matches: BillboardLayer | undefined;
  dots: Dot[] | undefined;
  marks: Mark[] | undefined;
  /** A plan's billboards, when they are too many for marks. */
  unnumbered: LatLon[] | undefined;
}

interface BillboardLayers {
  others: MapLayer | undefined;
  cells: MatchCells | undefined;
  points: MapLayer | undefined;
  numbered: MarksLayer | undefined;
}

/** Each layer is rebuilt only when its own inputs change. */
export function useBillboardLayers(
  { inventory, matches, dots, marks, unnumbered }: BillboardData,
  colouring: Colouring | undefined,
  view: View | undefined,
  palette: Palette,
): BillboardLayers {
  const zoom = view?.zoom ?? 0;
  const inventoryZoom = inventory?.form === "points" ? zoom : 0;
  const others = useMemo(
    () => inventory && inventoryLayer(inventory, inventoryZoom, palette),
    [inventory, inventoryZoom, palette],
  );
  const cells = useMemo(
    () => (matches?.form === "cells" ? matchCellsLayer(matches, palette.ramp) : undefined),
    [matches, palette],
  );
  const points = useMemo(() => {
    if (!dots || !colouring || !view) return undefined;
    const radiusPixels = dotPixels(view.zoom, (inventory?.form === "points" ? groupSites(inventory) : dots).length);
    const faced = (view.zoom >= FIRST_FACING_ZOOM ? dots : []).flatMap(({ lat, lon, faces, lead }) => {
      const colour = colouring.getColour(lead) ?? palette.rest;
      return faces.map(({ facing }) => ({ lat, lon, facing, colour, radiusPixels }));
    });
    const inView = dots.reduce((sum, dot) => sum + (contains(view.bounds, dot) ? dot.faces.length : 0), 0);
    return {
      layers: [
        ...facingLayers("facings", faced),
        matchPointsLayer(dots, ({ lead }) => colouring.getColour(lead), radiusPixels, palette),
      ],
      note: `${formatCount(inView)} on the map`,
    };
  }, [dots, colouring, inventory, view, palette]);
  const numbered = useMemo(() => {
    const counts = new Map(
      dots?.flatMap(({ lat, lon, faces }) => (faces.length > 1 ? [[`${lat} ${lon}`, faces.length]] : [])),
    );
    if (!unnumbered)
      return marks && marksLayer(marks, zoom, colouring, palette, ({ lat, lon }) => counts.get(`${lat} ${lon}`));
    return {
      layers: [plannedLayer(unnumbered, zoom, palette)],
      boxes: [],
      note: "too many to number or colour; zoom in",
    };
  }, [marks, dots, unnumbered, zoom, colouring, palette]);
  return { others, cells, points, numbered };
}
