import Papa from "papaparse";
import { formatCount } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { isLongerThan } from "../characters";
import { MAX_ROW_CHARACTERS } from "../limits";
import type { Row, RowBatch, Table } from "../table";
import { findSeparator } from "./find-separator";
import { quoteLiteralCells } from "./quote-literal-cells";
import type { TextReader } from "./read-text";

/** Excel takes a first line such as `sep=;` to name the separator. */
const SEPARATOR_LINE = /^"?sep=([^"\r\n])"?[\t,;]*[\r\n]/i;

const withLineFeeds = (text: string): string => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);

export async function delimitedTable(readText: TextReader, start: string): Promise<Table> {
  const stated = SEPARATOR_LINE.exec(start)?.[1];
  const separator = stated ?? (await findSeparator(readText()));
  return {
    async *read() {
      for await (const { rows, progress } of readRows(readText, separator))
        yield { rows: stated && rows[0]?.line === 1 ? rows.slice(1) : rows, progress };
    },
  };
}

/** The first row without its line end, or all of the text if that row is unfinished. */
function readFirstRow(text: string, delimiter: string): string {
  // In fast mode the cursor overshoots a preview.
  const parser = new Papa.Parser({ delimiter, newline: "\n", preview: 1, fastMode: false });
  const { data, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, true);
  return data.length > 0 ? text.slice(0, meta.cursor - 1) : text;
}

async function* readRows(readText: TextReader, delimiter: string): AsyncGenerator<RowBatch> {
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  let unfinished = "";
  let line = 1;

  function parse(text: string, isLast: boolean, isMended = false): Row[] {
    // Only a row begun in an earlier chunk can be long.
    if (text.length > MAX_ROW_CHARACTERS && isLongerThan(readFirstRow(text, delimiter), MAX_ROW_CHARACTERS)) {
      throw new Refusal(
        `Line ${line} is longer than the limit of ${formatCount(MAX_ROW_CHARACTERS)} characters, or has a quotation mark that is never closed.`,
      );
    }
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, !isLast);
    if (!isMended && errors.some(({ code }) => code === "InvalidQuotes")) {
      const end = isLast ? text.length : text.lastIndexOf("\n") + 1;
      return parse(quoteLiteralCells(text.slice(0, end), delimiter) + text.slice(end), isLast, true);
    }
    unfinished = text.slice(meta.cursor);
    const misquoted = new Set(errors.map((error) => error.row));
    const mayBreakLines = text.includes('"');
    return data.map((cells, index) => {
      const row = { line, cells };
      const breaks = mayBreakLines
        ? cells.reduce((sum, cell) => sum + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 0)
        : 0;
      // An open quote swallows the lines after it, and no row may vanish.
      if (breaks > 0 && misquoted.has(index))
        throw new Refusal(`Line ${line} has a quotation mark that is never closed.`);
      line += 1 + breaks;
      return row;
    });
  }

  let heldReturn = "";
  for await (const { text, progress } of readText()) {
    // A chunk can end between the two characters of a line end.
    const joined = heldReturn + text;
    heldReturn = joined.endsWith("\r") ? "\r" : "";
    yield { rows: parse(unfinished + withLineFeeds(heldReturn ? joined.slice(0, -1) : joined), false), progress };
  }
  if (unfinished) yield { rows: parse(unfinished, true), progress: 1 };
}
