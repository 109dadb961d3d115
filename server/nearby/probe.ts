import { gridDisk, latLngToCell } from "h3-js";
import type { DatasetKind } from "@/lib/dataset-kind";
import type { LatLon } from "@/lib/geo/bounds";
import { automaticRing, MAX_RESOLUTION, type Ring } from "@/lib/geo/ring";
import type { NearbyPoint } from "@/lib/nearby";
import { param, type Sql, sql } from "../clickhouse/sql";
import type { Condition } from "../conditions/condition";
import type { StoredDataset } from "../datasets/catalogue";

/** The rows that a probe looks among. */
export interface Target {
  dataset: StoredDataset;
  conditions: Condition[];
}

export interface Probe {
  at: LatLon;
  radiusM: number;
  limit: number;
}

export type FoundRow = Omit<NearbyPoint, "distanceM"> & { chordM: number };

export interface Found {
  matched: number;
  /** The nearest, in order. There may be more than the probe's limit. */
  rows: FoundRow[];
}

/** The columns of a `FoundRow`, but for its chord. */
export function foundColumns(kind: DatasetKind): Sql {
  const description =
    kind === "places" ? sql`concat(brand, if(brand = '' OR category = '', '', ' · '), category)` : sql`format`;
  return sql`id, key, name, ${description} AS description, lat, lon`;
}

/** Up to this radius, a ring of cells holds few enough rows to be the quickest way in. */
export const LOCAL_RADIUS_M = 2000;

/** The ancestor of a point's finest cell is the point's own cell or a neighbour of it, so the ring is a step wider. */
export function chooseAncestorRing(radiusM: number): Ring {
  const { resolution, k } = automaticRing(radiusM);
  return { resolution, k: k + 1 };
}

/** An H3 index has three bits for each of 15 resolutions, and above them its own resolution at bit 52. */
const countLowBits = (resolution: number): number => 3 * (15 - resolution);

/** The leading bits of a row's finest cell, which name its ancestor. Billboards are sorted by them. */
export const prefixSql = ({ resolution }: Ring): Sql =>
  sql`intDiv(h3_10, ${param("UInt64", 2 ** countLowBits(resolution))})`;

/** The prefixes of the rows in the ring round a point. */
export function listPrefixes({ lat, lon }: LatLon, { resolution, k }: Ring): number[] {
  const [asFinest, lowBits] = [BigInt(MAX_RESOLUTION - resolution) << 52n, BigInt(countLowBits(resolution))];
  return gridDisk(latLngToCell(lat, lon, resolution), k).map((cell) =>
    Number((BigInt(`0x${cell}`) + asFinest) >> lowBits),
  );
}
