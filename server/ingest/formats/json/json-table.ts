import { JSONParser, TokenType } from "@streamparser/json";
import type { ReadOptions } from "@/lib/import-options";
import { Refusal } from "@/lib/refusal";
import { MAX_FEATURE_BYTES, refuseLarger } from "../../limits";
import type { Table } from "../../table";
import { askForSheet, findSheet } from "../choose-sheet";
import type { TextReader } from "../read-text";
import { type NamedCells, recordsTable } from "../records-table";
import { isRecord } from "../to-cell";
import { feedJson } from "./feed-json";
import { findLists, type ListPath } from "./find-lists";
import { RecordFlattener } from "./record-flattener";

/** GeoJSON, or plain records: a list of them, bare or inside an object, or one to a line. */
export async function jsonTable(readText: TextReader, { sheet }: ReadOptions): Promise<Table> {
  const lists = await findLists(readText);
  if (lists.length > 1 && sheet === undefined)
    throw askForSheet(`The JSON file has ${lists.length} lists. Which is wanted?`, lists);
  const list = sheet === undefined ? lists[0] : findSheet(lists, sheet, "JSON file");
  // A collection can state its coordinate system last, so the flattener learns it in the first pass for the next.
  const flattener = new RecordFlattener();
  const table = list && (await recordsTable(() => readRecords(readText, list.path, flattener)));
  if (!list || !table?.headers.length)
    throw new Refusal("The JSON file has no GeoJSON features, and no list of records.");
  return lists.length > 1 ? { ...table, sheets: { names: lists.map(({ name }) => name), chosen: list.name } } : table;
}

async function* readRecords(
  readText: TextReader,
  path: ListPath,
  flattener: RecordFlattener,
): AsyncGenerator<{ records: NamedCells[]; progress: number }> {
  // The parser's paths cannot spell every key, so each value's own path is checked too.
  const pattern = ["$", ...path.map((key) => (key && !key.includes(".") ? key : "*"))].join(".");
  const parser = new JSONParser({ paths: [pattern, "$"], keepStack: false, separator: "" });
  let records: NamedCells[] = [];
  let [count, sinceRecord, isInsideValue, lastOffset] = [0, 0, false, 0];
  /** Where each object that is still open began, and where the last one to close did. */
  const openAt: number[] = [];
  let closedFrom = 0;
  parser.onValue = ({ value, key: ownKey, parent, stack }) => {
    isInsideValue = stack.length > 0;
    // The parser keeps every record for the whole value, which it is also asked for.
    if (Array.isArray(parent)) parent.length = 0;
    if (!isRecord(value)) return;
    if (stack.length < path.length) return flattener.noteWrapper(value);
    if (path.some((key, depth) => key !== null && key !== stack[depth + 1]?.key)) return;
    sinceRecord = 0;
    refuseLarger(`Feature ${++count}`, lastOffset + 1 - closedFrom, MAX_FEATURE_BYTES);
    const cells = flattener.flatten(value);
    if (cells && typeof ownKey === "string" && !cells.has("key")) cells.set("key", ownKey);
    if (cells) records.push(cells);
  };
  parser.onToken = ({ token, offset }) => {
    isInsideValue = true;
    lastOffset = offset;
    if (token === TokenType.LEFT_BRACE) openAt.push(offset);
    else if (token === TokenType.RIGHT_BRACE) closedFrom = openAt.pop() ?? 0;
  };
  for await (const { text, progress } of readText()) {
    sinceRecord += text.length;
    feedJson(parser, text);
    // One that is plainly too large is not read to its end.
    refuseLarger(`Feature ${count + 1}`, sinceRecord / 2, MAX_FEATURE_BYTES);
    yield { records, progress };
    records = [];
  }
  if (isInsideValue) throw new Refusal("The JSON file is cut short.");
}
