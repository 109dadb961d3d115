import type { MapRef } from "@vis.gl/react-maplibre";
import { type Bounds, type LatLon, widthDegrees } from "@/lib/geo/bounds";
import type { Camera } from "@/lib/geo/mercator";
import type { Palette } from "./palette";
import { SLIDE_WIDTH, type Slide, saveSlide } from "./slide-image";

/** The part of the map that the panels cover. */
export type Padding = Record<"top" | "bottom" | "left" | "right", number>;

export interface CameraControls {
  jumpTo(camera: Camera): void;
  flyTo(camera: Camera): void;
  fit(bounds: Bounds, maxZoom?: number): void;
  /** Fits at once, so that no tiles are fetched for the way there. */
  jumpToFit(bounds: Bounds): void;
  zoomBy(levels: number): void;
  /** The corners of the part of the map that no panel covers. Their longitudes run on past ±180. */
  openCorners(): LatLon[];
  saveSlide(slide: Slide, palette: Palette): void;
  /** Brings a point into the open part of the map, unless it is there already and can be made out. */
  reveal(point: LatLon, zoom: number): void;
}

/** This much farther out, a place's whole circle is a few pixels wide. */
const LEVELS_TO_LOSE_A_POINT = 4;

export function createCameraControls(map: MapRef, padding: Padding): CameraControls {
  const flyTo = ({ lat, lon, zoom }: Camera): void => void map.flyTo({ center: [lon, lat], zoom, duration: 900 });
  const fitBox = (box: Bounds, duration: number, maxZoom = 15): void =>
    void map.fitBounds([box.west, box.south, box.west + widthDegrees(box), box.north], {
      padding: 20,
      maxZoom,
      duration,
      animate: duration > 0,
    });
  return {
    flyTo,
    jumpTo: ({ lat, lon, zoom }) => map.jumpTo({ center: [lon, lat], zoom }),
    fit: (box, maxZoom) => fitBox(box, 900, maxZoom),
    jumpToFit: (box) => fitBox(box, 0),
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
      return corners.map((corner) => map.unproject(corner)).map(({ lat, lng }) => ({ lat, lon: lng }));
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
      if (!isInOpen || map.getZoom() < zoom - LEVELS_TO_LOSE_A_POINT)
        flyTo({ lat: point.lat, lon: point.lon, zoom: Math.max(zoom, map.getZoom()) });
    },
  };
}
