import { foldLabel } from "@/lib/fold-label";
import type { Point } from "@/lib/point";
import { insertRows } from "../clickhouse/write";
import type { StoredDataset } from "./catalogue";
import { RowWriter } from "./row-writer";
import { STORED_COLUMNS, storedValues } from "./stored-point";

/** Writes an edit's row and summaries. No search sees them until a record names the edit. */
export async function storeEdit(
  dataset: StoredDataset,
  edit: number,
  old: Point | undefined,
  point: Point | undefined,
): Promise<void> {
  const { kind, version } = dataset;
  if (point) {
    const writer = new RowWriter(kind, STORED_COLUMNS[kind]);
    await writer.write([storedValues(kind, version, edit, point)]);
    await writer.finish();
  }
  if (kind === "places") {
    const group = ({ brand, category }: Point, places: number): object => ({
      ...{ version, edit, places, brand, category },
      brand_key: foldLabel(brand),
      category_key: foldLabel(category),
    });
    await insertRows(
      "place_groups",
      [old && group(old, -1), point && group(point, 1)].filter((row) => row !== undefined),
    );
  }
}
