import { isDeepStrictEqual } from "node:util";
import { FIELDS, type Field } from "@/lib/fields";
import { counted, formatMoney } from "@/lib/format";
import type { ImportChanges } from "@/lib/import-report";
import type { Point } from "@/lib/point";
import { truncate } from "@/lib/well-formed";
import type { Publication } from "../../records/record-types";
import type { StoredDataset } from "../catalogue";
import type { StoredPoint } from "../find-point";
import { followFields } from "../follow-fields";
import { copyPart, findHeader, labelPart, readPart } from "../point-parts";
import { listSources } from "../source-columns";
import type { Edit } from "../store-edit";
import { findEditedRows } from "./find-edited-rows";
import { BLANK_POINT, type HandEdit, listHandEdits } from "./list-hand-edits";

export interface Carried extends Pick<ImportChanges, "editsOverFile" | "editsLost"> {
  /** To be made in the new version. */
  edits: Omit<Edit, "id">[];
}

function showPart(point: Point, part: string, currency: string): string {
  const value = readPart(point, part);
  if (typeof value === "number" && FIELDS[part as Field]?.isMoney) return formatMoney(value, currency);
  return truncate(String(value ?? ""), 60) || "blank";
}
const showParts = (point: Point, parts: string[], currency: string): string =>
  parts.map((part) => `${labelPart(part)}: ${showPart(point, part, currency)}`).join("; ");

/** Works out the dataset's hand edits anew, part by part, over the staged rows. Those that the file has caught up with end. */
export async function carryEdits(base: StoredDataset, staged: Publication, isRemap: boolean): Promise<Carried> {
  const carried: Carried = { edits: [], editsOverFile: [], editsLost: [] };
  // A review can wait for a day, while people go on placing addresses.
  const late = Object.entries(isRemap ? {} : (base.placements ?? {})).filter(
    ([key, at]) => !staged.overture && !isDeepStrictEqual(at, staged.placements?.[key]),
  );
  if (late.length > 0)
    carried.editsLost.push({
      id: "",
      note: `${counted(late.length, "address was", "addresses were")} placed after this file was read. To keep that, import the file again.`,
    });
  const handEdits = await listHandEdits(base);
  if (handEdits.length === 0) return carried;
  const { find, hasId } = await findEditedRows(base, staged, handEdits, isRemap);
  const headers = new Set([...staged.extraColumns, ...(staged.blankColumns ?? [])]);
  const sources = listSources(staged);
  const hasOtherCurrency = !isRemap && base.currency && staged.currency && base.currency !== staged.currency;
  const lose = (id: string, note: string): void => void carried.editsLost.push({ id, note });

  function findObstacle(point: Point, part: string, onto: Point): string | undefined {
    const header = findHeader(part);
    if (header !== undefined && !headers.has(header) && readPart(point, part) !== "")
      return "That column is no longer kept";
    const [, fed] = sources.find(([source]) => source === header) ?? [];
    if (fed) return `The ${labelPart(fed)} is read from that column`;
    if (hasOtherCurrency && FIELDS[part as Field]?.isMoney && readPart(point, part) !== null)
      return `The file is in ${staged.currency}, not ${base.currency}`;
    return part === "id" && onto !== BLANK_POINT && hasId(point.id) ? "Another row of the file has that id" : undefined;
  }

  function apply({ original, parts, stamp }: HandEdit, point: Point, old?: StoredPoint): void {
    const onto = old?.point ?? BLANK_POINT;
    const kept = parts.filter((part) => {
      if (readPart(point, part) === readPart(onto, part)) return false;
      const obstacle = findObstacle(point, part, onto);
      if (obstacle) lose(point.id, `${obstacle}, so this edit is lost (${showParts(point, [part], base.currency)}).`);
      return !obstacle;
    });
    if (kept.length === 0) return;
    const edited = kept.reduce((result, part) => copyPart(point, result, part), onto);
    carried.edits.push({ old, point: followFields(sources, onto, edited), stamp });
    const covered = kept.filter((part) => readPart(onto, part) !== readPart(original ?? BLANK_POINT, part));
    const notes = covered.map(
      (part) =>
        `The ${labelPart(part)} stays ${showPart(point, part, staged.currency)}, though the file says ${showPart(onto, part, staged.currency)}.`,
    );
    if (notes.length > 0) carried.editsOverFile.push({ id: edited.id, note: notes.join(" ") });
  }

  // Added points come last, so that none takes the row that another edit belongs to.
  for (const edit of handEdits.sort((a, b) => Number(a.isAdded) - Number(b.isAdded))) {
    const { original, point, parts, isAdded } = edit;
    const id = (point ?? original)?.id;
    if (id === undefined) {
      if (!isRemap)
        lose(
          "",
          "A point was removed before this dataset was restored, and backups do not say which. It is back if the file has it.",
        );
      continue;
    }
    const found = find(edit);
    if (typeof found === "object") {
      if (point) apply(edit, point, found);
      else carried.edits.push({ old: found, stamp: edit.stamp });
    } else if (point && isAdded) apply(edit, point);
    else if (found || point) {
      const cause = found
        ? "Its id is not one row's alone, and no row is clearly this one"
        : "The file no longer has it";
      lose(
        id,
        point
          ? `${cause}, so its edits are lost (${showParts(point, parts, base.currency)}).`
          : `${cause}, so it is not removed again.`,
      );
    }
  }
  return carried;
}
