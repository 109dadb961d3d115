import { getNoun } from "@/lib/dataset";
import { formatCount } from "@/lib/format";
import { MOVED, QUALITY_COLUMN } from "@/lib/geocoding";
import { type NewPoint, type Point, type PointChange, type PointRef, pointSchema } from "@/lib/point";
import { Refusal } from "@/lib/refusal";
import type { Stamp } from "@/lib/team";
import { validate } from "@/lib/validate";
import { commit, unlessRepeated } from "../records/commit";
import { buildCatalogue, findDataset, findDatasetToChange, readCatalogue, type StoredDataset } from "./catalogue";
import { changedPoint, findPoint, requireVersion, type StoredPoint, selectPointsById } from "./find-point";
import { followEdit } from "./follow-fields";
import { labelPart, listChangedParts } from "./point-parts";
import { nameDataset } from "./publish-version";
import { describeEdit, type Edit, listEditIds, storeEdits } from "./store-edit";

/** Every search of a dataset reads all of its edits. */
const MAX_EDITS = 5000;

export interface Edited {
  key: number;
  revision: number;
}

export async function readPoint(ref: PointRef): Promise<StoredPoint & { edited?: Stamp | undefined }> {
  const dataset = findDataset(await readCatalogue(), ref.kind, ref.name);
  const found = await findPoint(dataset, ref);
  return { ...found, edited: dataset.edits.find(({ id }) => id === found.key)?.stamp };
}

export function addPoint({ point, ...ref }: NewPoint, requestId?: string): Promise<Edited> {
  return edit(ref, requestId, async () => ({ point }));
}

export function changePoint({ point: fields, ...ref }: PointChange, requestId?: string): Promise<Edited> {
  return edit(ref, requestId, async (dataset) => {
    const old = await findPoint(dataset, { ...ref, id: ref.id ?? fields.id });
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    const extra = { ...old.point.extra, ...fields.extra };
    const point = validate(pointSchema, { ...old.point, ...Object.fromEntries(given), extra });
    const isMoved = point.lat !== old.point.lat || point.lon !== old.point.lon;
    // The geocoder's verdict was on another position.
    if (isMoved && dataset.addresses && extra[QUALITY_COLUMN]) point.extra[QUALITY_COLUMN] = MOVED;
    return { old, point };
  });
}

export function removePoint(ref: PointRef, requestId?: string): Promise<Edited> {
  return edit(ref, requestId, async (dataset) => ({ old: await findPoint(dataset, ref) }));
}

/** Rows never change: the new one is written unseen, and one record shows it and hides the old one together. */
function edit(
  { kind, name, version }: PointRef,
  requestId: string | undefined,
  choose: (dataset: StoredDataset) => Promise<{ old?: StoredPoint; point?: Point }>,
): Promise<Edited> {
  return unlessRepeated(requestId, async () => {
    const seen = findDatasetToChange(await readCatalogue(), kind, name);
    requireVersion(seen, version);
    const { old, point } = await choose(seen);
    const newId = point && point.id !== old?.point.id ? point.id : undefined;
    if (newId !== undefined && (await selectPointsById(seen, newId)).length > 0) throw takenId(seen, newId);
    const [id = 0] = listEditIds(seen.edits, 1);
    const made = { id, old, point: point && withKnownColumns(seen, await followEdit(seen, old, point)) };
    await storeEdits(seen, [made]);

    return commit((records, write) => {
      const dataset = findDatasetToChange(buildCatalogue(records), kind, name);
      requireVersion(dataset, seen.version);
      for (const rival of dataset.edits.slice(seen.revision)) {
        if (old && rival.removes === old.key) throw changedPoint();
        if (newId !== undefined && rival.newId === newId) throw takenId(dataset, newId);
      }
      if (dataset.revision >= MAX_EDITS) {
        throw new Refusal(
          `A dataset takes at most ${formatCount(MAX_EDITS)} edits. Download it, and import that as a new dataset, to make more.`,
        );
      }
      const revision = dataset.revision + 1;
      write.put(
        "edit",
        `${seen.version}.${revision}`,
        describeEdit(seen.version, revision, { ...made, stamp: write.stamp }),
      );
      write.log(describeForLog(dataset, made));
      return { key: id, revision };
    }, requestId);
  });
}

function describeForLog(dataset: StoredDataset, { old, point }: Edit): string {
  const [name, id] = [nameDataset(dataset), (old?.point ?? point)?.id];
  if (!old) return `Added “${id}” to ${name}`;
  if (!point) return `Removed “${id}” from ${name}`;
  return `Changed “${id}” in ${name}: ${listChangedParts(old.point, point).map(labelPart).join(", ") || "nothing"}`;
}

const takenId = (dataset: StoredDataset, id: string): Refusal =>
  new Refusal(`"${dataset.name}" already has a ${getNoun(dataset)} with the id "${id}".`, "conflict");

/** A value under any other header would be in no filter and no download. */
function withKnownColumns({ name, extraColumns }: StoredDataset, point: Point): Point {
  const extra = Object.entries(point.extra).filter(([, value]) => value !== "");
  const [unknown] = extra.find(([header]) => !extraColumns.includes(header)) ?? [];
  if (unknown !== undefined) throw new Refusal(`"${name}" has no column "${unknown}".`);
  return { ...point, extra: Object.fromEntries(extra) };
}
