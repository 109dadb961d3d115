import { BLANK_FIELDS } from "@/lib/fields";
import type { Point } from "@/lib/point";
import type { Stamp } from "@/lib/team";
import { jsonParam } from "../../clickhouse/json-param";
import { param, sql } from "../../clickhouse/sql";
import type { StoredDataset } from "../catalogue";
import { selectStoredPoints } from "../find-point";
import { listChangedParts, nameCellPart, readPart } from "../point-parts";

/** All that was done by hand to one point. */
export interface HandEdit {
  isAdded: boolean;
  /** As its file had it. Absent if it was added, or if a backup left that row out. */
  original: Point | undefined;
  /** As it is now, with its key. Absent if it was removed. */
  point: Point | undefined;
  key: number | undefined;
  parts: string[];
  /** Of the last edit. */
  stamp: Stamp | undefined;
}

interface Chain {
  /** The key of the imported row that it began with. */
  origin: number | null;
  key: number | undefined;
  /** Undefined if an edit is from before these were recorded. */
  changed: string[] | undefined;
  stamp?: Stamp | undefined;
}

export const BLANK_POINT: Point = { ...BLANK_FIELDS, lat: 0, lon: 0, extra: {} };

export async function listHandEdits(dataset: StoredDataset): Promise<HandEdit[]> {
  const chains: Chain[] = [];
  const byKey = new Map<number | null, Chain>();
  for (const { id, adds, removes, changed, stamp } of dataset.edits) {
    const chain = byKey.get(removes) ?? { origin: removes, key: undefined, changed: [] };
    if (!byKey.has(removes)) chains.push(chain);
    chain.key = adds ? id : undefined;
    chain.changed = chain.changed && changed && [...new Set([...chain.changed, ...changed])];
    chain.stamp = stamp;
    byKey.set(id, chain);
  }
  const keys = chains.flatMap(({ origin, key }) => [origin ?? [], key ?? []].flat());
  if (keys.length === 0) return [];
  const stored = await selectStoredPoints(
    dataset.kind,
    sql`version = ${param("UInt64", dataset.version)} AND key IN ${jsonParam("Array(UInt32)", keys)}`,
  );
  const points = new Map<number | null | undefined, Point>(stored.map(({ key, point }) => [key, point]));
  const sourceParts = new Set(dataset.sourceColumns?.map(nameCellPart));
  return chains
    .filter(({ origin, key }) => origin !== null || key !== undefined)
    .map(({ origin, key, changed, stamp }) => {
      const [original, point, isAdded] = [points.get(origin), points.get(key), origin === null];
      const recorded = original || isAdded ? undefined : changed;
      // Cells that an edit of their field blanked are no edits of their own.
      const parts = point
        ? (recorded ?? listChangedParts(original ?? BLANK_POINT, point)).filter(
            (part) => !sourceParts.has(part) || readPart(point, part) !== "",
          )
        : [];
      return { isAdded, original, point, key, parts, stamp };
    })
    .filter(({ point, parts }) => !point || parts.length > 0);
}
