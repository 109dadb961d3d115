import { ScatterplotLayer } from "@deck.gl/layers";
import type { BillboardLayer } from "@/lib/map-data";
import { type Palette, withAlpha } from "../palette";
import { cellsLayer } from "./cells-layer";
import { type MapLayer, toPosition, UNDER_LABELS } from "./map-layer";
import { dotPixels, groupSites, type MapSite } from "./sites";

/** Every billboard in grey. The matches are drawn over it. */
export function inventoryLayer(data: BillboardLayer, zoom: number, palette: Palette): MapLayer {
  if (data.form === "cells")
    return { layers: [cellsLayer("inventory-cells", data, () => withAlpha(palette.other, 0.3))] };
  const sites = groupSites(data);
  const layer = new ScatterplotLayer<MapSite>({
    ...UNDER_LABELS,
    id: "inventory",
    data: sites,
    pickable: true,
    getPosition: toPosition,
    radiusUnits: "pixels",
    getRadius: 0.75 * dotPixels(zoom, sites.length),
    getFillColor: palette.other,
  });
  return { layers: [layer] };
}
