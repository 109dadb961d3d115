import { foldLabel } from "@/lib/fold-label";
import { listRoles, type ReadOptions, type Role, SUM_SIGN, takesSeveralColumns } from "@/lib/import-options";
import { AmbiguousFile } from "../ambiguity";
import { columnName } from "./find-header";

/** An empty list is the choice of no column. */
export type ChosenColumns = { [Name in Role]?: number[] };

/** The columns that the user has chosen, each by its header or its number. */
export function findChosenColumns(names: string[], { kind, map }: ReadOptions): ChosenColumns {
  const chosen: ChosenColumns = {};
  for (const [role, wanted] of Object.entries(map) as [Role, string | undefined][]) {
    const refuse = (question: string): AmbiguousFile =>
      new AmbiguousFile({ question, choices: [{ label: "Choose no column", options: { map: { [role]: "" } } }] });
    if (wanted === undefined) continue;
    if (!listRoles(kind).includes(role)) {
      if (wanted === "") continue;
      throw refuse(
        `A column was chosen for ${role}, but ${kind} have no ${role}. Their fields are ${listRoles(kind).join(", ")}.`,
      );
    }
    const columns = wanted === "" ? [] : findColumns(names, wanted, takesSeveralColumns(role));
    if (!columns) throw refuse(`For ${role}, the file has no column "${wanted}". ${listColumns(names)}`);
    chosen[role] = [...new Set(columns)];
  }
  return chosen;
}

function findColumn(names: string[], wanted: string): number | undefined {
  return [
    names.indexOf(wanted),
    names.findIndex((name) => foldLabel(name) === foldLabel(columnName(wanted))),
    /^\d+$/.test(wanted) && Number(wanted) <= names.length ? Number(wanted) - 1 : -1,
  ].find((index) => index >= 0);
}

/** A header can hold the sign of a sum itself, as "Prod + Install" does, so the longest is taken first. */
function findColumns(names: string[], wanted: string, isSum: boolean): number[] | undefined {
  const parts = isSum ? wanted.split(SUM_SIGN) : [wanted];
  const columns: number[] = [];
  for (let start = 0, end = parts.length; start < parts.length; end--) {
    if (end === start) return undefined;
    const column = findColumn(names, parts.slice(start, end).join(SUM_SIGN));
    if (column === undefined) continue;
    columns.push(column);
    [start, end] = [end, parts.length + 1];
  }
  return columns;
}

export function listColumns(names: string[]): string {
  return `Its columns are ${names
    .slice(0, 30)
    .map((name) => `"${name}"`)
    .join(", ")}${names.length > 30 ? " and more" : ""}.`;
}
