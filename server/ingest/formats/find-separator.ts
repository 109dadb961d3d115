import Papa from "papaparse";
import { HEADER_ROWS, MAX_ROW_CHARACTERS } from "../limits";
import { quoteLiteralCells } from "./quote-literal-cells";

/** The comma comes last, as it is the one that also turns up inside numbers. */
const SEPARATORS = ["\t", ";", "|", ","];
const LONG_PLAIN_RUN = /[^\t;|,"\r\n]{20,}/g;

/** The one that gives most rows one width. Papa Parse's own guess looks at ten rows, which a title can fill. */
export async function findSeparator(chunks: AsyncIterable<{ text: string }>): Promise<string> {
  const outline = await readOutline(chunks);
  const scores = SEPARATORS.map((delimiter) => {
    const rowsByWidth = new Map<number, number>();
    const { data } = Papa.parse<string[]>(quoteLiteralCells(outline, delimiter), {
      delimiter,
      newline: "\n",
      preview: 3 * HEADER_ROWS,
    });
    for (const { length } of data) if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    return Math.max(0, ...rowsByWidth.values());
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ",";
}

/** The first lines, to well past any title, with their long text left out. */
async function readOutline(chunks: AsyncIterable<{ text: string }>): Promise<string> {
  let [outline, lines, sinceLineEnd] = ["", 0, 0];
  for await (const { text } of chunks) {
    const part = text.replace(LONG_PLAIN_RUN, "x").replace(/[\r\n]+/g, "\n");
    const lineEnds = part.split("\n").length - 1;
    outline += part;
    lines += lineEnds;
    sinceLineEnd = lineEnds > 0 ? 0 : sinceLineEnd + text.length;
    // No line within the limit is this long, even in emoji.
    if (lines > 2 * HEADER_ROWS || Math.max(outline.length, sinceLineEnd) > 2 * MAX_ROW_CHARACTERS) break;
  }
  return outline;
}
