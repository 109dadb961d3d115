import { randomInt } from "node:crypto";
import PQueue from "p-queue";
import { foldLabel } from "@/lib/fold-label";
import { formatCount } from "@/lib/format";
import type { EditRequest, Point, PointRef } from "@/lib/point";
import { pointSchema } from "@/lib/point";
import { Refusal } from "@/lib/refusal";
import { selectFresh } from "../clickhouse/select";
import { param, sql, trusted } from "../clickhouse/sql";
import { insertRows } from "../clickhouse/write";
import { processWide } from "../process-wide";
import { findDataset, readCatalogue, type StoredDataset } from "./catalogue";
import { RowWriter } from "./row-writer";
import { FIRST_EDIT_ID, rowsOf, versionsOf } from "./rows-of";
import { STORED_COLUMNS, storedValues } from "./stored-point";
import { encloseBillboards } from "./summarise";

/** Every search reads the whole log of edits. */
const MAX_EDITS = 5000;

const oneAtATime = processWide("edits", () => new PQueue({ concurrency: 1 }));

/**
 * Adds, replaces or removes one row, and returns the new row's key. Rows are never changed: the new
 * one is written unseen, and one insert into `edits` shows it and hides the old one together.
 */
export function editPoint({ key, point, ...ref }: EditRequest): Promise<{ key: number }> {
  return oneAtATime.add(async () => {
    const dataset = await datasetAt(ref);
    if (dataset.revision >= MAX_EDITS) {
      throw new Refusal(
        `A dataset takes at most ${formatCount(MAX_EDITS)} edits. Download it and import it again to make more.`,
      );
    }
    const old = key === undefined ? undefined : await storedPoint(dataset, key);
    const { kind, version } = dataset;
    let edit: number;
    do edit = randomInt(FIRST_EDIT_ID, 2 ** 32);
    while (dataset.edits.some(({ id }) => id === edit));

    if (point) {
      const writer = new RowWriter(kind, STORED_COLUMNS[kind]);
      await writer.write([storedValues(kind, version, edit, point)]);
      await writer.finish();
    }
    if (kind === "places") {
      const group = ({ brand, category }: Point, places: number): object => ({
        version,
        edit,
        places,
        brand,
        category,
        brand_key: foldLabel(brand),
        category_key: foldLabel(category),
      });
      await insertRows(
        "place_groups",
        [old && group(old, -1), point && group(point, 1)].filter((row) => row !== undefined),
      );
    } else if (point) {
      await encloseBillboards(sql`${versionsOf([dataset])} AND key = ${param("UInt32", edit)}`, edit);
    }
    await insertRows("edits", [
      { version, revision: dataset.revision + 1, id: edit, adds: point !== undefined, removes: key ?? null },
    ]);
    return { key: edit };
  });
}

export async function readPoint({ key, ...ref }: PointRef): Promise<Point> {
  return storedPoint(await datasetAt(ref), key);
}

async function datasetAt({ kind, name, version }: Omit<PointRef, "key">): Promise<StoredDataset> {
  const dataset = findDataset(await readCatalogue(), kind, name);
  if (dataset.version !== version)
    throw new Refusal(`"${name}" has been imported again. Pick the point afresh.`, "stale");
  return dataset;
}

async function storedPoint(dataset: StoredDataset, key: number): Promise<Point> {
  const columns = trusted(STORED_COLUMNS[dataset.kind].join(", "));
  const [row] = await selectFresh(
    sql`SELECT ${columns} FROM ${trusted(dataset.kind)} WHERE ${rowsOf([dataset])} AND key = ${param("UInt32", key)}`,
  );
  if (!row) throw new Refusal("This point has been changed or removed since it was picked. Pick it afresh.", "stale");
  return pointSchema.parse(row);
}
