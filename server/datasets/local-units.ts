import { readFile } from "node:fs/promises";
import type { FeatureCollection, Point } from "geojson";
import { type LatLon, wrapLon } from "@/lib/geo/bounds";
import type { UnitSystem } from "@/lib/units";
import { select } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { packagePath } from "../folders";
import { findDataset, readCatalogue } from "./catalogue";
import { selectRows } from "./select-rows";

const SAMPLE = 25;
/** Those of the United States and the United Kingdom, or none stated. */
const CURRENCIES = ["USD", "GBP", ""];

type Town = LatLon & { usesMiles: boolean };
let towns: Promise<Town[]> | undefined;

async function loadTowns(): Promise<Town[]> {
  const {
    features,
  }: FeatureCollection<Point, Record<"region" | "regionName", string>> = JSON.parse(
    await readFile(packagePath("public", "basemap", "cities.json"), "utf8"),
  );
  return features.map(
    ({
      geometry: {
        coordinates: [lon = 0, lat = 0],
      },
      properties: { region, regionName },
    }) => ({
      lat,
      lon,
      usesMiles: region === "GB" || isState(region, regionName),
    }),
  );
}

const STATE_CODES =
  /^(A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY])$/;
const COUNTRIES = new Intl.DisplayNames("en", { type: "region" });

/** A town's region is its state in the United States, and elsewhere its country: "CA" is California or Canada. */
const isState = (code: string, name: string): boolean => STATE_CODES.test(code) && COUNTRIES.of(code) !== name;

function findNearest(all: Town[], { lat, lon }: LatLon): Town | undefined {
  const narrowing = Math.cos((lat * Math.PI) / 180);
  let [nearest, least] = [all[0], Number.POSITIVE_INFINITY];
  for (const town of all) {
    const gap = (town.lat - lat) ** 2 + (wrapLon(town.lon - lon) * narrowing) ** 2;
    if (gap < least) [nearest, least] = [town, gap];
  }
  return nearest;
}

/** Miles if most of a sample of the billboards are nearest a town that uses them, and their currency agrees. */
export async function findLocalUnits(billboards: string, signal?: AbortSignal): Promise<UnitSystem> {
  const dataset = findDataset(await readCatalogue(), "billboards", billboards);
  if (!CURRENCIES.includes(dataset.currency)) return "km";
  const points = await select<LatLon>(
    sql`
      SELECT lat, lon FROM billboards WHERE ${selectRows([dataset])}
      ORDER BY intHash32(key) LIMIT ${param("UInt8", SAMPLE)}`,
    { signal },
  );
  towns ??= loadTowns();
  const all = await towns;
  return points.filter((point) => findNearest(all, point)?.usesMiles).length > points.length / 2 ? "mi" : "km";
}
