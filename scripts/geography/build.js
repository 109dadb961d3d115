// Writes the offline basemap, the city list and the demo's geography, all from npm packages.
import { mkdirSync, writeFileSync } from "node:fs";
import { feature, mesh } from "topojson-client";
import { demoStates } from "./demo-states.js";
import { land } from "./land.js";
import { cities, geoNames, isDistrict, states, usAtlas, worldAtlas } from "./sources.js";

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

mkdirSync("public/basemap", { recursive: true });
write("land", { type: "MultiPolygon", coordinates: land(inUnitedStates, 0.15) });
write("lakes", feature(worldAtlas, worldAtlas.objects.lakes));
write("rivers", feature(worldAtlas, worldAtlas.objects.rivers));
write("countries", mesh(worldAtlas, worldAtlas.objects.countries, shared));
write("states", mesh(usAtlas, usAtlas.objects.states, shared));
write("counties", mesh(usAtlas, usAtlas.objects.counties, shared));

const countryNames = new Intl.DisplayNames("en", { type: "region" });
const stateNames = new Map(states.map(({ code, name }) => [code, name]));
const towns = cities.filter((city) => city.population >= (city.country === "US" ? 5000 : 50_000));
const districts = geoNames.filter((city) => city.country === "US" && isDistrict(city) && city.population >= 20_000);
write("cities", {
  type: "FeatureCollection",
  features: [...towns, ...districts]
    .sort((a, b) => b.population - a.population)
    .map((city) => ({
      type: "Feature",
      geometry: city.loc,
      properties: {
        name: city.name,
        region: city.country === "US" ? city.adminCode : city.country,
        regionName: city.country === "US" ? stateNames.get(city.adminCode) : countryNames.of(city.country),
        // A district's name appears only as close in as a small town's.
        population: isDistrict(city) ? Math.round(city.population / 40) : city.population,
      },
    })),
});

write("demo-states", demoStates());
