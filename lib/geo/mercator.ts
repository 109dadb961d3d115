import type { TileBlock } from "../map-data";
import { type Bounds, type LatLon, normaliseBounds, widthDegrees } from "./bounds";

const WORLD_PIXELS = 512;
const EQUATOR_LENGTH_M = 40_075_017;

export interface Camera extends LatLon {
  zoom: number;
}

/** From the top left of the world, in screen pixels at this zoom. */
export function toPixels({ lat, lon }: LatLon, zoom: number): [number, number] {
  const size = WORLD_PIXELS * 2 ** zoom;
  const clamped = Math.max(-89.9, Math.min(89.9, lat));
  return [(size * (lon + 180)) / 360, size * (0.5 - Math.asinh(Math.tan((clamped * Math.PI) / 180)) / (2 * Math.PI))];
}

export function metresPerPixel({ lat, zoom }: Pick<Camera, "lat" | "zoom">): number {
  return (EQUATOR_LENGTH_M * Math.cos((lat * Math.PI) / 180)) / (WORLD_PIXELS * 2 ** zoom);
}

/** The zoom at which `metres` span `pixels`. */
export function zoomFor(lat: number, metres: number, pixels: number): number {
  return Math.log2((metresPerPixel({ lat, zoom: 0 }) * pixels) / metres);
}

/** The tiles that cover a view. Small pans stay inside one block, and users share its cached answer. */
export function findTileBlock(view: Bounds, viewZoom: number): TileBlock {
  const zoom = Math.max(0, Math.min(22, Math.round(viewZoom)));
  const tile = WORLD_PIXELS / 2;
  const size = WORLD_PIXELS * 2 ** zoom;
  const [left, top] = toPixels({ lat: view.north, lon: view.west }, zoom);
  const [right, bottom] = toPixels({ lat: view.south, lon: view.west + widthDegrees(view) }, zoom);
  const lonAt = (x: number): number => (360 * x) / size - 180;
  const latAt = (y: number): number =>
    y <= 0 ? 90 : y >= size ? -90 : (Math.atan(Math.sinh(Math.PI * (1 - (2 * y) / size))) * 180) / Math.PI;
  const [before, after] = [(at: number) => Math.floor(at / tile) * tile, (at: number) => Math.ceil(at / tile) * tile];
  return {
    zoom,
    bounds: normaliseBounds({
      west: lonAt(before(left)),
      east: lonAt(after(right)),
      north: latAt(before(top)),
      south: latAt(after(bottom)),
    }),
  };
}
