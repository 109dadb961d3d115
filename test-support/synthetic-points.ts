import { cellToLatLng, getPentagons } from "h3-js";
import { travel } from "./oracle";

/** A small seeded generator of numbers in [0, 1). */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

const PENTAGONS = getPentagons(10).map((cell) => {
  const [lat, lon] = cellToLatLng(cell);
  return { lat, lon };
});

export const AWKWARD_SPOTS = {
  "New York": { lat: 40.75, lon: -73.98 },
  Trondheim: { lat: 63.43, lon: 10.39 },
  Singapore: { lat: 1.3, lon: 103.8 },
  Greenwich: { lat: 51.48, lon: 0 },
  Fiji: { lat: -16.8, lon: 180 },
  Aleutians: { lat: 51.88, lon: -179.99 },
  "North Pole": { lat: 90, lon: 0 },
  "South Pole": { lat: -89.999, lon: 77 },
  ...Object.fromEntries(PENTAGONS.map((spot, index) => [`Pentagon ${index}`, spot])),
};

/**
 * Synthetic places round each spot, which is their brand, and billboards round the places at every
 * scale up to `farthestM`. Values repeat, some are unknown, and some billboards share a coordinate.
 */
export function syntheticWorld(seed, spots, { placesPerSpot = 6, billboardsPerPlace = 25, farthestM = 120_000 } = {}) {
  const random = seeded(seed);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const near = (from, mostM) => travel(from, 360 * random(), 15 * (mostM / 15) ** random());
  const places = Object.entries(spots).flatMap(([brand, spot]) =>
    Array.from({ length: placesPerSpot }, (_, index) => ({
      id: `${brand} ${index}`,
      brand,
      category: index % 2 ? "Café" : "Gym",
      ...near(spot, farthestM / 3),
    })),
  );
  const billboards = [];
  for (const place of places) {
    for (let index = 0; index < billboardsPerPlace; index++) {
      const { lat, lon } = index > 0 && random() < 0.15 ? billboards.at(-1) : near(place, farthestM);
      billboards.push({
        id: `b${Math.floor(random() * 1e9)}`,
        lat,
        lon,
        reach: pick([null, 1000, 2000, 4000, 1 + Math.floor(random() * 90_000), 1 + Math.floor(random() * 90_000)]),
        cost: pick([null, null, 50, 100, 1 + Math.floor(random() * 500_000) / 100]),
        format: pick(["Poster", "Bulletin", "Screen"]),
      });
    }
  }
  return { places, billboards };
}

/** The places with columns to filter by and to take radii from. Some of their cells are blank. */
export const withPlaceColumns = (places) =>
  places.map((place, index) => ({
    ...place,
    Type: ["Urban", "Rural", "Mall", "Urban", ""][index % 5],
    Size: 10 * (index % 11) || "",
    Catchment: ["", "50m", "0.5 mi", "", "2km", "900 ft", "", "30 km"][(index + Math.floor(index / 8)) % 8],
    "Drive (km)": ["0.3", "", "1.5"][index % 3],
  }));

export function toCsv(rows) {
  const headers = Object.keys(rows[0]);
  return [headers, ...rows.map((row) => headers.map((header) => row[header] ?? ""))]
    .map((cells) => cells.join(","))
    .join("\n");
}
