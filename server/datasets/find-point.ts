import { getNoun } from "@/lib/dataset";
import type { DatasetKind } from "@/lib/dataset-kind";
import { BLANK_FIELDS } from "@/lib/fields";
import type { Point, PointRef } from "@/lib/point";
import { Refusal } from "@/lib/refusal";
import { selectFresh } from "../clickhouse/select";
import { param, type Sql, sql, trusted } from "../clickhouse/sql";
import type { StoredDataset } from "./catalogue";
import { selectRows } from "./select-rows";
import { listPointColumns } from "./stored-point";

export interface StoredPoint {
  key: number;
  point: Point;
}

export async function selectStoredPoints(kind: DatasetKind, condition: Sql, limit = sql``): Promise<StoredPoint[]> {
  const columns = ["key", ...listPointColumns(kind)];
  const rows = await selectFresh<Point & { key: number }>(
    sql`SELECT ${trusted(columns.join(", "))} FROM ${trusted(kind)} WHERE ${condition} ORDER BY key ${limit}`,
  );
  return rows.map(({ key, ...point }) => ({ key, point: { ...BLANK_FIELDS, ...point } }));
}

/** At most two, which is enough to tell that an id is not one row's alone. */
const selectPoints = (dataset: StoredDataset, condition: Sql): Promise<StoredPoint[]> =>
  selectStoredPoints(dataset.kind, sql`${selectRows([dataset])} AND ${condition}`, sql`LIMIT 2`);

export const selectPointsById = (dataset: StoredDataset, id: string): Promise<StoredPoint[]> =>
  selectPoints(dataset, sql`id = ${param("String", id)}`);

export function requireVersion({ name, version }: StoredDataset, expected: number | undefined): void {
  if (expected !== undefined && version !== expected)
    throw new Refusal(`"${name}" has been imported again. Pick the point afresh.`, "stale");
}

export const changedPoint = (): Refusal =>
  new Refusal("This point has been changed or removed since it was picked. Pick it afresh.", "stale");

export async function findPoint(dataset: StoredDataset, { id, key, version }: PointRef): Promise<StoredPoint> {
  requireVersion(dataset, version);
  if (key !== undefined) {
    if (version === undefined) throw new Refusal("A point's key needs the dataset's version beside it.");
    const [found] = await selectPoints(dataset, sql`key = ${param("UInt32", key)}`);
    if (!found) throw changedPoint();
    return found;
  }
  if (id === undefined) throw new Refusal("Name the point by its id, or by its key.");
  const [found, twin] = await selectPointsById(dataset, id);
  if (!found) throw new Refusal(`No ${getNoun(dataset)} in "${dataset.name}" has the id "${id}".`, "not-found");
  if (twin)
    throw new Refusal(`Several rows of "${dataset.name}" have the id "${id}". Name one by its key and version.`);
  return found;
}
