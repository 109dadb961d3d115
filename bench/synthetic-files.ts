import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DatasetKind } from "@/lib/dataset-kind";
import type { LatLon } from "@/lib/geo/bounds";
import { makeScratchFolder } from "./processes";
import { createRandom, type Random } from "./random";

/** A CSV file of invented rows, and the dataset that it becomes. */
export interface SyntheticFile {
  kind: DatasetKind;
  name: string;
  rows: number;
  place(random: Random): LatLon;
}

export const CITY = { lat: 40.74, lon: -73.98 };

const scatter =
  (metres: number, pull: number) =>
  (random: Random): LatLon => {
    const [degrees, turn] = [(metres / 111_200) * random.next() ** pull, 2 * Math.PI * random.next()];
    const stretch = 1 / Math.cos((CITY.lat * Math.PI) / 180);
    return { lat: CITY.lat + degrees * Math.sin(turn), lon: CITY.lon + degrees * stretch * Math.cos(turn) };
  };
export const acrossCity = scatter(15_000, 1);

/** The size of a real first search: three vendors' lists for one city, and one chain's shops. */
export const SMALL_BILLBOARDS: SyntheticFile[] = [800, 500, 200].map((rows, index) => ({
  kind: "billboards",
  name: `city-${index + 1}`,
  rows,
  place: acrossCity,
}));
export const SMALL_SHOPS: SyntheticFile = { kind: "places", name: "city-shops", rows: 83, place: acrossCity };
export const SMALL_DATASETS = { billboards: SMALL_BILLBOARDS.map(({ name }) => name), places: SMALL_SHOPS.name };

/** Ten billion pairs, which no cell can tell apart. */
export const PILE: SyntheticFile = { kind: "billboards", name: "pile", rows: 200_000, place: () => CITY };
export const PILE_SHOPS: SyntheticFile = {
  kind: "places",
  name: "pile-shops",
  rows: 50_000,
  place: scatter(1500, 0.5),
};

export const LARGE_BILLBOARDS: SyntheticFile = { kind: "billboards", name: "large", rows: 100_000, place: acrossCity };

export function writeCsv({ kind, name, rows, place }: SyntheticFile): string {
  const random = createRandom(rows);
  const describe = (): unknown[] =>
    kind === "places"
      ? ["Synthetic Coffee", "Coffee shop"]
      : [
          1000 + random.below(90_000),
          100 + random.below(4000),
          random.pick(["Poster", "Transit", "Bulletin"]),
          `Synthetic ${name}`,
        ];
  const lines = Array.from({ length: rows }, (_, index) => {
    const { lat, lon } = place(random);
    return [`${name}-${index}`, lat.toFixed(6), lon.toFixed(6), ...describe()].join();
  });
  const path = join(makeScratchFolder(), `${name}.csv`);
  const header = `id,lat,lon,${kind === "places" ? "brand,category" : "reach,cost,format,vendor"}`;
  writeFileSync(path, [header, ...lines].join("\n"));
  return path;
}
