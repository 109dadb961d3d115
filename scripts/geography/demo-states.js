import polygonClipping from "polygon-clipping";
import { land } from "./land.js";
import { cities, states } from "./sources.js";

/** Each state's dry land and cities. @returns {import("../../server/demo/demo-states").DemoState[]} */
export function demoStates() {
  return states.flatMap(({ code, geometry }) => {
    if (geometry.type !== "Polygon" && geometry.type !== "MultiPolygon") return [];
    const polygons = geometry.type === "Polygon" ? [geometry.coordinates] : geometry.coordinates;
    const outline = /** @type {import("polygon-clipping").MultiPolygon} */ (polygons);
    return {
      code,
      // Alaska's own outline will do: its coast is vast, and crosses longitude 180.
      land: code === "AK" ? outline : dryPart(outline),
      cities: cities
        .filter((city) => city.country === "US" && city.adminCode === code && city.population > 0)
        .map(({ name, population, loc }) => ({ name, population, lon: loc.coordinates[0], lat: loc.coordinates[1] })),
    };
  });
}

/**
 * State outlines are too coarse to leave out harbours and bays.
 * @param {import("polygon-clipping").MultiPolygon} outline
 */
function dryPart(outline) {
  const [lons, lats] = [outline.flat(2).map(([lon]) => lon), outline.flat(2).map(([, lat]) => lat)];
  const [west, east, south, north] = [Math.min(...lons), Math.max(...lons), Math.min(...lats), Math.max(...lats)];
  /** @type {(lon: number, lat: number) => boolean} */
  const isNear = (lon, lat) => lon > west - 1 && lon < east + 1 && lat > south - 1 && lat < north + 1;
  /** @type {(polygon: import("polygon-clipping").Polygon) => boolean} */
  const mayOverlap = ([outer = []]) =>
    outer.some(([lon]) => lon < east && lon > -170) && outer.some(([lon]) => lon > west);
  return polygonClipping.intersection(outline, land(isNear, 0.5).filter(mayOverlap));
}
