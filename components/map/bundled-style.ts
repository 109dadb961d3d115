import type { LayerSpecification, StyleSpecification } from "maplibre-gl";
import type { Theme } from "../ui/use-theme";

const COLOURS = {
  light: { water: "#d3dfe8", land: "#f8f8f6", county: "#e6e6e4", border: "#c4c6cc", label: "#4d5565" },
  dark: { water: "#0b0f16", land: "#1a1f29", county: "#252b38", border: "#414a5c", label: "#a9b2c3" },
};

const SOURCES = ["land", "lakes", "rivers", "counties", "states", "countries", "cities"];
const CREDIT =
  '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a>, Natural Earth, US Census, <a href="https://www.geonames.org/">GeoNames</a>';

/** The map that needs no network. With no `glyphs`, MapLibre draws its labels in the page's own font. */
export function bundledStyle(theme: Theme): StyleSpecification {
  const { water, land, county, border, label } = COLOURS[theme];
  const line = (source: string, colour: string, minzoom: number, maxzoom = 24): LayerSpecification => ({
    id: source,
    type: "line",
    source,
    minzoom,
    maxzoom,
    paint: { "line-color": colour, "line-width": 0.9 },
  });
  return {
    version: 8,
    sources: Object.fromEntries(
      SOURCES.map((name) => [
        name,
        { type: "geojson", data: `${location.origin}/basemap/${name}.json`, maxzoom: 12, attribution: CREDIT },
      ]),
    ),
    layers: [
      { id: "water", type: "background", paint: { "background-color": water } },
      { id: "land", type: "fill", source: "land", paint: { "fill-color": land } },
      // These outlines are coarse, so they give way before they would mislead.
      line("counties", county, 6, 10.5),
      line("rivers", water, 4, 9),
      { id: "lakes", type: "fill", source: "lakes", paint: { "fill-color": water } },
      line("states", border, 2, 10.5),
      line("countries", border, 0),
      {
        id: "cities",
        type: "symbol",
        source: "cities",
        filter: [">=", ["get", "population"], ["step", ["zoom"], 4e6, 3, 6e5, 5, 2e5, 7, 6e4, 9, 2e4, 10, 5000, 11, 0]],
        layout: {
          "text-field": ["get", "name"],
          "text-font": ["Inter Variable", "sans-serif"],
          "text-size": ["step", ["get", "population"], 11, 1e5, 12, 1e6, 13],
          "symbol-sort-key": ["-", ["get", "population"]],
          "text-padding": 12,
        },
        paint: { "text-color": label, "text-halo-color": land, "text-halo-width": 1.4 },
      },
    ],
  };
}
