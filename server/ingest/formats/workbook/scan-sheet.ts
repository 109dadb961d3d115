import { formatCount } from "@/lib/format";
import type { ByteSource } from "../../input-file";
import { MAX_MERGES, MAX_READ_COLUMNS, OverLimit, tooManyColumns } from "../../limits";

/** Columns count from 0, and rows from 1. */
interface Merge {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What must be known before a sheet's first row is read. */
export interface SheetOutline {
  /** The sheet's columns that make up the table, in order. */
  columns: number[];
  /** From the top down. */
  merges: Merge[];
}

/** A longer run of empty columns is left out, so that a stray cell far to the right adds only one. */
const MAX_GAP = 26;
/** No tag that is sought is longer. */
const MAX_TAG_LENGTH = 1000;
const FILLED_CELL = /<(?:\w+:)?c\s(?:[^<>]*?\s)??r=["']([A-Z]{1,3})\d[^<>]*[^/<>]>(?!<\/)/g;
const MERGE = /mergeCell\s+ref=["']([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)["']/g;

/** Reads the letters at the start of a reference such as "AB12". */
export function parseColumn(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  return column - 1;
}

/** Merges are listed after the rows. This pass only searches the text, which is several times quicker than parsing. */
export async function scanSheet(part: ByteSource): Promise<SheetOutline> {
  const filled = new Set<string>();
  const merges: Merge[] = [];
  let held = "";
  for await (const chunk of part.read()) {
    const joined = held + chunk.toString("latin1");
    const end = Math.max(joined.lastIndexOf("<"), joined.length - MAX_TAG_LENGTH, 0);
    const text = joined.slice(0, end);
    held = joined.slice(end);
    for (const match of text.matchAll(FILLED_CELL)) filled.add(match[1] ?? "");
    for (const [, left = "", top, right = "", bottom] of text.includes("mergeCell") ? text.matchAll(MERGE) : [])
      merges.push({ left: parseColumn(left), top: Number(top), right: parseColumn(right), bottom: Number(bottom) });
    if (merges.length > MAX_MERGES)
      throw new OverLimit(`The sheet has more than the limit of ${formatCount(MAX_MERGES)} merged ranges.`);
  }
  const columns: number[] = [];
  for (const column of [...filled].map(parseColumn).sort((a, b) => a - b)) {
    const next = (columns.at(-1) ?? -1) + 1;
    for (let kept = column - next > MAX_GAP ? column : next; kept <= column; kept++) columns.push(kept);
    if (columns.length > MAX_READ_COLUMNS) throw tooManyColumns();
  }
  return { columns, merges: merges.sort((a, b) => a.top - b.top) };
}
