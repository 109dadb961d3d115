import polygonClipping from "polygon-clipping";
import { feature } from "topojson-client";
import { land } from "./land.js";
import { cities, usAtlas } from "./sources.js";

/** Postal codes in the order of their FIPS numbers, from 01, with a dash for each unused number. */
const POSTAL_CODES = `AL AK - AZ AR CA - CO CT DE DC FL GA - HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ
  NM NY NC ND OH OK OR PA - RI SC SD TN TX UT VT VA - WA WV WI WY`.split(/\s+/);

/** Each state's dry land and cities. @returns {import("../../server/demo/demo-states").DemoState[]} */
export function demoStates() {
  return feature(usAtlas, usAtlas.objects.states).features.flatMap(({ id, geometry }) => {
    const code = POSTAL_CODES[Number(id) - 1];
    if (!code || (geometry.type !== "Polygon" && geometry.type !== "MultiPolygon")) return [];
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
