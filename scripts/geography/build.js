// Writes the offline basemap, the city list and the demo's geography, all from npm packages.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { feature, mesh } from "topojson-client";
import { precompress } from "../precompress.js";
import { demoStates } from "./demo-states.js";
import { land } from "./land.js";
import { cities, geoNames, isDistrict, states, usAtlas, worldAtlas } from "./sources.js";
import { writeTiles } from "./tiles.js";

/** @type {(name: string, value: unknown) => void} */
function write(name, value) {
  /** @type {(key: string, part: unknown) => unknown} */
  const toTenMetres = (_key, part) => (typeof part === "number" ? Math.round(part * 1e4) / 1e4 : part);
  writeFileSync(`public/basemap/${name}.json`, JSON.stringify(value, toTenMetres));
}

/** @type {(a: unknown, b: unknown) => boolean} */
const shared = (a, b) => a !== b;
/** @type {(lon: number, lat: number) => boolean} */
const inUnitedStates = (lon, lat) =>
  (lon > -126 && lon < -66 && lat > 24 && lat < 49.5) || (lon > -161 && lon < -154 && lat > 18 && lat < 23);

const countryNames = new Intl.DisplayNames("en", { type: "region" });
const stateNames = new Map(states.map(({ code, name }) => [code, name]));
const towns = cities.filter((city) => city.population >= (city.country === "US" ? 5000 : 50_000));
const districts = geoNames.filter((city) => city.country === "US" && isDistrict(city) && city.population >= 20_000);
/** @type {import("geojson").FeatureCollection<import("geojson").Point, { name: string, population: number }>} */
const labels = {
  type: "FeatureCollection",
  features: [...towns, ...districts]
    .sort((a, b) => b.population - a.population)
    .map((city) => ({
      type: "Feature",
      geometry: { type: "Point", coordinates: city.loc.coordinates },
      properties: {
        name: city.name,
        region: city.country === "US" ? city.adminCode : city.country,
        regionName: city.country === "US" ? stateNames.get(city.adminCode) : countryNames.of(city.country),
        // A district's name appears only as close in as a small town's.
        population: isDistrict(city) ? Math.round(city.population / 40) : city.population,
      },
    })),
};

/** @type {(least: number) => import("geojson").FeatureCollection} */
const labelsFrom = (least) => ({
  type: "FeatureCollection",
  features: labels.features
    .filter(({ properties }) => properties.population >= least)
    .map(({ properties: { name, population }, ...rest }) => ({ ...rest, properties: { name, population } })),
});

rmSync("public/basemap", { recursive: true, force: true });
mkdirSync("public/basemap", { recursive: true });
// A tile leaves out what `bundledStyle` does not show at its zoom.
writeTiles("public/basemap", [
  { name: "land", data: { type: "MultiPolygon", coordinates: land(inUnitedStates, 0.15) } },
  { name: "lakes", data: feature(worldAtlas, worldAtlas.objects.lakes) },
  { name: "rivers", data: feature(worldAtlas, worldAtlas.objects.rivers), minZoom: 4 },
  { name: "countries", data: mesh(worldAtlas, worldAtlas.objects.countries, shared) },
  { name: "states", data: mesh(usAtlas, usAtlas.objects.states, shared), minZoom: 2 },
  { name: "counties", data: mesh(usAtlas, usAtlas.objects.counties, shared), minZoom: 6 },
  { name: "cities", data: labelsFrom(200_000), maxZoom: 5 },
  { name: "cities", data: labelsFrom(0), minZoom: 6 },
]);
write("cities", labels);
await precompress("public/basemap");

// Only the server reads this one.
write("demo-states", demoStates());
