import type { DatasetKind } from "./dataset";
import { counted } from "./format";
import type { Field, Period, ReadOptions } from "./import-options";

export interface Rejection {
  line: number;
  reason: string;
}

/** Two or more readings of a file that really differ, each with the options that select it. */
export interface Ambiguity {
  question: string;
  choices: { label: string; options: Partial<ReadOptions> }[];
}

/** How a file was, or would be, read. */
export interface ReadingSummary {
  /** The header of the column taken for each field. */
  columns: Partial<Record<Field, string>>;
  currency: string;
  reachPeriod: Period;
  costPeriod: Period;
}

export interface ImportReport extends ReadingSummary {
  kind: DatasetKind;
  name: string;
  imported: number;
  rejected: number;
  /** In the file's order; cut short past `MAX_LISTED_REJECTIONS`, or sooner for the screen. */
  rejections: Rejection[];
  unknownReach: number;
  unknownCost: number;
  /** Rows whose id an earlier row has too. All are kept. */
  repeatedIds: number;
  /** Rows whose coordinates have at most two decimals, and so can be 700 m off. */
  coarseCoordinates: number;
}

export const MAX_LISTED_REJECTIONS = 100_000;

/** What a user should know about the rows that were kept. */
export function importNotes(report: ImportReport): string[] {
  const { unknownReach, unknownCost, repeatedIds, coarseCoordinates, columns } = report;
  const rows = (count: number): string => `${counted(count, "row")} ${count === 1 ? "has" : "have"}`;
  return [
    !columns.id && "No id column, so line numbers are the ids.",
    report.kind === "billboards" &&
      !columns.reach &&
      !columns.cost &&
      "No reach or cost column, so these billboards rank by distance.",
    columns.reach && unknownReach > 0 && `${rows(unknownReach)} an unknown reach.`,
    columns.cost && unknownCost > 0 && `${rows(unknownCost)} an unknown cost.`,
    repeatedIds > 0 && `${rows(repeatedIds)} an id that an earlier row has. All are kept.`,
    coarseCoordinates > 0 &&
      `${rows(coarseCoordinates)} coordinates rounded to about 1 km or more, too coarse for a small radius.`,
  ].filter((note) => typeof note === "string");
}
