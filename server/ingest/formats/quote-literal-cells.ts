/** Enough of a line to find the end of a cell in. */
const LOOK_AHEAD = 1000;

/**
 * Quotes the cells that only start with a quoted word, such as `"The Wall" on Canal`, as spreadsheets put them on
 * the clipboard. A parser would take the first mark to open a cell that runs on through the rows below.
 */
export function quoteLiteralCells(lines: string, delimiter: string): string {
  const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const startsWithQuote = new RegExp(`(?<=^|[${mark}\\n])("[^"]*(?:""[^"]*)*(?:"(?!")|$))([^${mark}\\n]*)`, "g");
  // As in `"48" board, north side"`: a separator that a space follows is part of the sentence.
  const closesLater = new RegExp(`^(?:${mark} [^"${mark}\\n]*)+"(?:[${mark}\\n]|$)`);
  return lines.replace(startsWithQuote, (cell: string, quoted: string, rest: string, start: number) => {
    if (rest.trim() === "" || quoted.includes("\n")) return cell;
    const end = start + cell.length;
    // These are quoted whole, with their inner marks not doubled, which the parser forgives.
    const isQuotedWhole = /\s"$/.test(quoted) && rest.endsWith('"');
    if (isQuotedWhole || closesLater.test(lines.slice(end, end + LOOK_AHEAD))) return cell;
    return `"${cell.replaceAll('"', '""')}"`;
  });
}
