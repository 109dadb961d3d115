import type { MapRef } from "@vis.gl/react-maplibre";
import { createParser, useQueryState } from "nuqs";
import { useMemo, useState } from "react";
import { type Bounds, type LatLon, normaliseBounds, roundedPoint, widthDegrees, wrapLon } from "@/lib/geo/bounds";
import { type Camera, tileBlockOf } from "@/lib/geo/mercator";
import type { TileBlock } from "@/lib/map-data";
import { PANEL_PIXELS } from "../ui/map-screen";
import { useIsWide } from "../ui/use-media-query";
import type { Palette } from "./palette";
import { SLIDE_WIDTH, type Slide, saveSlide } from "./slide-image";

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

export interface CameraControls {
  jumpTo(camera: Camera): void;
  flyTo(camera: Camera): void;
  fit(bounds: Bounds, maxZoom?: number): void;
  zoomBy(levels: number): void;
  /** The corners of the part of the map that no panel covers. */
  openCorners(): LatLon[];
  saveSlide(slide: Slide, palette: Palette): void;
  /** Brings a point into the open part of the map, unless it is there already at about this zoom. */
  reveal(point: LatLon, zoom: number): void;
}

export interface MapView {
  /** The camera that the page was opened with, if its URL had one. */
  initial: Camera | null;
  /** Both are undefined until the map has loaded. */
  view: View | undefined;
  camera: CameraControls | undefined;
  /** The part of the map that the panels cover. */
  padding: Record<"top" | "bottom" | "left" | "right", number>;
  onSettled(map: MapRef, hasMoved: boolean): void;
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
  const camera = useMemo(() => map && controlsOf(map, padding), [map, padding]);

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
    setView({ ...now, bounds, block: tileBlockOf(bounds, now.zoom) });
    if (hasMoved && !isInset) void setInUrl(now);
  }
  return { initial, view, camera, padding, onSettled };
}

function controlsOf(map: MapRef, padding: MapView["padding"]): CameraControls {
  const flyTo = ({ lat, lon, zoom }: Camera): void => void map.flyTo({ center: [lon, lat], zoom, duration: 900 });
  return {
    flyTo,
    jumpTo: ({ lat, lon, zoom }) => map.jumpTo({ center: [lon, lat], zoom }),
    fit: (box, maxZoom = 15) =>
      map.fitBounds([box.west, box.south, box.west + widthDegrees(box), box.north], {
        padding: 20,
        maxZoom,
        duration: 900,
      }),
    zoomBy: (levels) => map.easeTo({ zoom: map.getZoom() + levels }),
    openCorners() {
      const { clientWidth, clientHeight } = map.getContainer();
      const [left, right] = [padding.left, clientWidth - padding.right];
      const corners: [number, number][] = [
        [left, 0],
        [right, 0],
        [right, clientHeight],
        [left, clientHeight],
      ];
      return corners.map((corner) => map.unproject(corner)).map(({ lat, lng }) => roundedPoint({ lat, lon: lng }));
    },
    saveSlide(slide, palette) {
      const credit = map.getContainer().querySelector(".maplibregl-ctrl-attrib-inner")?.textContent ?? "";
      const gl = map.getMap();
      const ratio = gl.getPixelRatio();
      // Drawn once at the slide's own size. WebGL's picture can be read only in the frame that draws it.
      gl.setPixelRatio(Math.max(ratio, SLIDE_WIDTH / gl.getContainer().clientWidth));
      void gl.once("idle", () =>
        saveSlide(gl.getCanvas(), credit, slide, palette).finally(() => gl.setPixelRatio(ratio)),
      );
      gl.triggerRepaint();
    },
    reveal(point, zoom) {
      const { x, y } = map.project([point.lon, point.lat]);
      const { clientWidth, clientHeight } = map.getContainer();
      const isInOpen = x > padding.left && x < clientWidth - padding.right && y > 0 && y < clientHeight;
      if (!isInOpen || map.getZoom() < zoom - 2)
        flyTo({ lat: point.lat, lon: point.lon, zoom: Math.max(zoom, map.getZoom()) });
    },
  };
}
