import type { LayerSpecification, StyleSpecification } from "maplibre-gl";
import type { Theme } from "../ui/use-theme";

const COLOURS = {
  light: { water: "#d3dfe8", land: "#f8f8f6", county: "#e6e6e4", border: "#c4c6cc", label: "#4d5565" },
  dark: { water: "#0b0f16", land: "#1a1f29", county: "#252b38", border: "#414a5c", label: "#a9b2c3" },
};

const CREDIT =
  '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a>, Natural Earth, US Census, <a href="https://www.geonames.org/">GeoNames</a>';

const layer = (id: string): Record<"id" | "source" | "source-layer", string> => ({
  id,
  source: "bundled",
  "source-layer": id,
});

/** The map that needs no network. With no `glyphs`, MapLibre draws its labels in the page's own font. */
export function bundledStyle(theme: Theme): StyleSpecification {
  const { water, land, county, border, label } = COLOURS[theme];
  const line = (id: string, colour: string, minzoom: number, maxzoom = 24): LayerSpecification => ({
    ...layer(id),
    type: "line",
    minzoom,
    maxzoom,
    paint: { "line-color": colour, "line-width": 0.9 },
  });
  return {
    version: 8,
    sources: {
      bundled: {
        type: "vector",
        tiles: [`${location.origin}/basemap/{z}/{x}/{y}.mvt`],
        // The deepest that `scripts/geography/tiles.js` cuts. MapLibre cuts closer ones from these.
        maxzoom: 6,
        attribution: CREDIT,
      },
    },
    layers: [
      { id: "water", type: "background", paint: { "background-color": water } },
      { ...layer("land"), type: "fill", paint: { "fill-color": land } },
      // These outlines are coarse, so they give way before they would mislead.
      line("counties", county, 6, 10.5),
      line("rivers", water, 4, 9),
      { ...layer("lakes"), type: "fill", paint: { "fill-color": water } },
      line("states", border, 2, 10.5),
      line("countries", border, 0),
      {
        ...layer("cities"),
        type: "symbol",
        filter: [">=", ["get", "population"], ["step", ["zoom"], 4e6, 3, 6e5, 5, 2e5, 7, 6e4, 9, 2e4, 10, 5000, 11, 0]],
        layout: {
          "text-field": ["get", "name"],
          "text-font": ["Inter Latin", "sans-serif"],
          "text-size": ["step", ["get", "population"], 11, 1e5, 12, 1e6, 13],
          "symbol-sort-key": ["-", ["get", "population"]],
          "text-padding": 12,
        },
        paint: { "text-color": label, "text-halo-color": land, "text-halo-width": 1.4 },
      },
    ],
  };
}
