import { randomInt } from "node:crypto";
import { listStatedOffers } from "@/lib/fields";
import { foldLabel } from "@/lib/fold-label";
import type { Point } from "@/lib/point";
import type { Stamp } from "@/lib/team";
import { insertRows } from "../clickhouse/write";
import type { EditRecord, Publication } from "../records/record-types";
import type { StoredPoint } from "./find-point";
import { listChangedParts } from "./point-parts";
import { RowWriter } from "./row-writer";
import { FIRST_EDIT_ID } from "./select-rows";
import { STORED_COLUMNS, storedValues } from "./stored-point";

/** It hides `old` and shows `point`. */
export interface Edit {
  id: number;
  old?: StoredPoint | undefined;
  point?: Point | undefined;
  stamp?: Stamp | undefined;
}

export function listEditIds(earlier: EditRecord[], count: number): number[] {
  const ids = new Set(earlier.map(({ id }) => id));
  while (ids.size < earlier.length + count) ids.add(randomInt(FIRST_EDIT_ID, 2 ** 32));
  return [...ids].slice(earlier.length);
}

/** Writes the edits' rows and summaries. No search sees them until records name the edits. */
export async function storeEdits(
  { kind, version }: Pick<Publication, "kind" | "version">,
  edits: Edit[],
): Promise<void> {
  const writer = new RowWriter(kind, STORED_COLUMNS[kind]);
  for (const { id, point } of edits) if (point) await writer.write([storedValues(kind, version, id, point)]);
  await writer.finish();
  if (kind !== "places") return;
  const group = (edit: number, { brand, category }: Point, places: number): object => ({
    ...{ version, edit, places, brand, category },
    brand_key: foldLabel(brand),
    category_key: foldLabel(category),
  });
  const groups = edits.flatMap(({ id, old, point }) => [old && group(id, old.point, -1), point && group(id, point, 1)]);
  await insertRows(
    "place_groups",
    groups.filter((row) => row !== undefined),
  );
}

export function describeEdit(version: number, revision: number, { id, old, point, stamp }: Edit): EditRecord {
  const offerFields = listStatedOffers(point ?? {});
  return {
    version,
    revision,
    id,
    adds: !!point,
    removes: old?.key ?? null,
    newId: point && point.id !== old?.point.id ? point.id : undefined,
    changed: old && point && listChangedParts(old.point, point),
    offerFields: offerFields.length > 0 ? offerFields : undefined,
    stamp,
  };
}
