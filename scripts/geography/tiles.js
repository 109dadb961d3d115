import { mkdirSync, writeFileSync } from "node:fs";
import { GeoJSONVT } from "@maplibre/geojson-vt";
import { fromGeojsonVt } from "@maplibre/vt-pbf";

/** Each further zoom would quadruple the number of files. */
const DEEPEST_ZOOM = 6;

/** Tiles that are seen only at their own zoom need no detail finer than a pixel. */
const OVERVIEW = { extent: 4096, buffer: 64, tolerance: 4, maxZoom: DEEPEST_ZOOM };
/** The deepest tiles serve every closer view, so they keep every vertex, on a grid of at most 20 m. */
const DETAIL = { extent: 32_768, buffer: 256, tolerance: 0, maxZoom: DEEPEST_ZOOM };

/**
 * Cuts layers into vector tiles, as `z/x/y.mvt`, so that a browser fetches only what is in view.
 * @param {string} folder
 * @param {{ name: string, data: import("geojson").GeoJSON, minZoom?: number, maxZoom?: number }[]} layers
 */
export function writeTiles(folder, layers) {
  for (let z = 0; z <= DEEPEST_ZOOM; z++) {
    const options = z === DEEPEST_ZOOM ? DETAIL : OVERVIEW;
    const indexes = layers
      .filter(({ minZoom = 0, maxZoom = DEEPEST_ZOOM }) => z >= minZoom && z <= maxZoom)
      .map(({ name, data }) => ({ name, index: new GeoJSONVT(data, options) }));
    for (let x = 0; x < 2 ** z; x++) {
      mkdirSync(`${folder}/${z}/${x}`, { recursive: true });
      for (let y = 0; y < 2 ** z; y++) {
        const parts = indexes.flatMap(({ name, index }) => {
          const tile = index.getTile(z, x, y);
          return tile?.features.length ? [[name, tile]] : [];
        });
        const tile = fromGeojsonVt(Object.fromEntries(parts), { version: 2, extent: options.extent });
        writeFileSync(`${folder}/${z}/${x}/${y}.mvt`, tile);
      }
    }
  }
}
