import type { Point } from "@/lib/point";
import { jsonParam } from "../../clickhouse/json-param";
import { param, type Sql, sql, trusted } from "../../clickhouse/sql";
import type { Publication } from "../../records/record-types";
import type { StoredDataset } from "../catalogue";
import { type StoredPoint, selectStoredPoints } from "../find-point";
import { listChangedParts } from "../point-parts";
import { selectImported } from "../select-rows";
import type { HandEdit } from "./list-hand-edits";

/** No more faces than this stand at one position. */
const TWINS = sql`50`;

/** "unclear": several rows have its id, and nothing says which it is. */
export type Found = StoredPoint | "unclear" | undefined;

function groupRows(rows: StoredPoint[], name: (point: Point) => string): Map<string, StoredPoint[]> {
  const groups = new Map<string, StoredPoint[]>();
  for (const row of rows) groups.set(name(row.point), [...(groups.get(name(row.point)) ?? []), row]);
  return groups;
}

const namePosition = ({ lat, lon }: Point): string => `${lat} ${lon}`;

/** Returns a finder of the new row that each edit belongs to. It gives each row out once. */
export async function findEditedRows(
  base: StoredDataset,
  staged: Publication,
  edits: HandEdit[],
  isRemap: boolean,
): Promise<{ find(edit: HandEdit): Found; hasId(id: string): boolean }> {
  const points = edits.flatMap(({ original, point }) => [original ?? [], point ?? []].flat());
  const hasId = sql`id IN ${param("Array(String)", [...new Set(points.map(({ id }) => id))])}`;
  // Whole numbers reach ClickHouse exactly.
  const isNear = sql`toInt64(floor(lat * 1e7)) IN ${jsonParam(
    "Array(Int64)",
    points.map(({ lat }) => Math.floor(lat * 1e7)),
  )}`;
  const select = (version: number, condition: Sql, limit: Sql): Promise<StoredPoint[]> =>
    selectStoredPoints(base.kind, sql`${selectImported(version)} AND ${condition}`, sql`LIMIT ${limit}`);
  const byId = async (version: number): Promise<Map<string, StoredPoint[]>> =>
    groupRows(await select(version, hasId, sql`2 BY id`), ({ id }) => id);
  const [oldIds, newIds] = [await byId(base.version), await byId(staged.version)];
  // Where another column gives the ids now, an id says nothing.
  const hasOtherIds =
    !staged.hasAssignedIds && (isRemap || base.fieldHeaders) && base.fieldHeaders?.id !== staged.fieldHeaders?.id;
  const isNewId = sql`id NOT IN (SELECT id FROM ${trusted(base.kind)} WHERE ${selectImported(base.version)})`;
  const isCandidate = hasOtherIds ? sql`(${hasId} OR ${isNewId})` : hasId;
  const near = await select(staged.version, sql`${isNear} AND ${isCandidate}`, sql`${TWINS} BY lat, lon`);
  const byPosition = groupRows(near, namePosition);
  const given = new Set<number>();

  /** The one at its position that differs least, if that is clear. Rows that are all alike will each do. */
  function findClosest(point: Point, isCandidate: (other: Point) => boolean): StoredPoint | undefined {
    const rows = (byPosition.get(namePosition(point)) ?? []).filter(
      (row) => !given.has(row.key) && isCandidate(row.point),
    );
    const distances = rows.map((row) => listChangedParts(point, row.point).length);
    const [first, ...ties] = rows.filter((_, index) => distances[index] === Math.min(...distances));
    return first && ties.every((tie) => listChangedParts(first.point, tie.point).length === 0) ? first : undefined;
  }

  function findById(point: Point): Found {
    const [first, second] = newIds.get(point.id) ?? [];
    if (!first) return undefined;
    if (!second && (oldIds.get(point.id)?.length ?? 0) < 2) return given.has(first.key) ? "unclear" : first;
    return findClosest(point, ({ id, name }) => id === point.id && name === point.name) ?? "unclear";
  }

  function find({ original, point }: HandEdit): Found {
    const isFreeId = point && !(original && oldIds.has(point.id) && point.id !== original.id);
    let found = original && findById(original);
    if (typeof found !== "object" && isFreeId) found = findById(point) ?? found;
    if (!found && original && hasOtherIds)
      found = findClosest(
        original,
        ({ id, name }) => !oldIds.has(id) && (name === original.name || !name || !original.name),
      );
    if (typeof found === "object") given.add(found.key);
    return found;
  }
  return { find, hasId: (id) => newIds.has(id) };
}
