import { FIELDS } from "@/lib/fields";
import type { Point } from "@/lib/point";
import { Refusal } from "@/lib/refusal";
import type { StoredDataset } from "./catalogue";
import type { StoredPoint } from "./find-point";
import { copyPart, nameCellPart, readPart } from "./point-parts";
import { BLANK_POINT, listHandEdits } from "./replace/list-hand-edits";
import { listSources } from "./source-columns";

/** The point with its file's cells where a field is as the file had it, and with blanks where it is not. */
export function followFields(sources: ReturnType<typeof listSources>, imported: Point, point: Point): Point {
  return sources.reduce(
    (result, [header, field]) =>
      copyPart(imported[field] === point[field] ? imported : BLANK_POINT, result, nameCellPart(header)),
    point,
  );
}

/** Does so for the fields that an edit changes. A cell that feeds a field cannot be changed on its own. */
export async function followEdit(dataset: StoredDataset, old: StoredPoint | undefined, point: Point): Promise<Point> {
  const before = old?.point ?? BLANK_POINT;
  const sources = listSources(dataset);
  const changed = sources.filter(([, field]) => before[field] !== point[field]);
  for (const [header, field] of sources) {
    const cell = readPart(point, nameCellPart(header));
    if (cell === readPart(before, nameCellPart(header)) || (cell === "" && before[field] !== point[field])) continue;
    throw new Refusal(
      `The ${FIELDS[field].label.toLowerCase()} is read from "${header}", so that column cannot be edited. Change ${field} instead.`,
    );
  }
  if (changed.length === 0) return point;
  const wasEdited = dataset.edits.some(({ id }) => id === old?.key);
  const earlier = wasEdited ? (await listHandEdits(dataset)).find(({ key }) => key === old?.key) : undefined;
  return followFields(changed, earlier?.original ?? before, point);
}
