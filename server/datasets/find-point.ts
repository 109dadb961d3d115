import { getNoun } from "@/lib/dataset";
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

/** At most two, which is enough to tell that an id is not one row's alone. */
async function selectPoints(dataset: StoredDataset, condition: Sql): Promise<StoredPoint[]> {
  const columns = ["key", ...listPointColumns(dataset.kind)];
  const rows = await selectFresh<Point & { key: number }>(
    sql`SELECT ${trusted(columns.join(", "))} FROM ${trusted(dataset.kind)} WHERE ${selectRows([dataset])} AND ${condition} ORDER BY key LIMIT 2`,
  );
  return rows.map(({ key, ...point }) => ({ key, point: { ...BLANK_FIELDS, ...point } }));
}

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
