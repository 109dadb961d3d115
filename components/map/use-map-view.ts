import type { MapRef } from "@vis.gl/react-maplibre";
import { createParser, useQueryState } from "nuqs";
import { useMemo, useState } from "react";
import { type Bounds, normaliseBounds, wrapLon } from "@/lib/geo/bounds";
import { type Camera, findTileBlock } from "@/lib/geo/mercator";
import type { TileBlock } from "@/lib/map-data";
import { useIsWide } from "../ui/use-media-query";
import { type CameraControls, createCameraControls, type Padding } from "./camera-controls";

/** The width of MapScreen's floating answer panel with its margins, which the camera keeps clear of. */
const PANEL_PIXELS = { right: 356 };

const parseAsCamera = createParser<Camera>({
  parse(text) {
    const [zoom = Number.NaN, lat = Number.NaN, lon = Number.NaN] = text.split("/").map(Number);
    return zoom >= 0 && zoom <= 22 && Math.abs(lat) <= 90 && Math.abs(lon) <= 180 ? { zoom, lat, lon } : null;
  },
  serialize: ({ zoom, lat, lon }) => `${zoom.toFixed(2)}/${lat.toFixed(5)}/${lon.toFixed(5)}`,
  eq: (a, b) => a.zoom === b.zoom && a.lat === b.lat && a.lon === b.lon,
});

/** What the map shows, as of the end of its last move. */
export interface View extends Camera {
  bounds: Bounds;
  block: TileBlock;
}

export interface MapView {
  /** The camera that the page was opened with, if its URL had one. */
  initial: Camera | null;
  /** Undefined until the map has started. It outlasts a map that crashes, so that the next opens in the same place. */
  view: View | undefined;
  /** Undefined while there is no map. */
  camera: CameraControls | undefined;
  padding: Padding;
  onSettled(map: MapRef, hasMoved: boolean): void;
  onRemoved(): void;
}

/** An inset map has no panels over it, and leaves the URL alone. */
export function useMapView({
  isInset = false,
  hasPanels = !isInset,
}: {
  isInset?: boolean;
  hasPanels?: boolean;
} = {}): MapView {
  const [inUrl, setInUrl] = useQueryState("map", parseAsCamera);
  const [initial] = useState(isInset ? null : inUrl);
  const [map, setMap] = useState<MapRef>();
  const [view, setView] = useState<View>();
  const isCovered = useIsWide() && hasPanels;
  const padding = useMemo(
    () => ({ top: 0, bottom: 0, left: 0, right: 0, ...(isCovered && PANEL_PIXELS) }),
    [isCovered],
  );
  const camera = useMemo(() => map && createCameraControls(map, padding), [map, padding]);

  function onSettled(settled: MapRef, hasMoved: boolean): void {
    const { lat, lng } = settled.getCenter();
    const now = { lat, lon: wrapLon(lng), zoom: settled.getZoom() };
    const box = settled.getBounds();
    const bounds = normaliseBounds({
      west: box.getWest(),
      south: box.getSouth(),
      east: box.getEast(),
      north: box.getNorth(),
    });
    setMap(settled);
    setView({ ...now, bounds, block: findTileBlock(bounds, now.zoom) });
    if (hasMoved && !isInset) void setInUrl(now);
  }
  return { initial, view, camera, padding, onSettled, onRemoved: () => setMap(undefined) };
}
