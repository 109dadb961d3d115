import { isTooLong, MAX_CELL_CHARACTERS, MAX_ROW_BYTES, refuseLarger, tooLong } from "./limits";
import { estimateBytes, type Row } from "./table";

export function refuseLongText(row: Row): void {
  if (estimateBytes(row) <= MAX_CELL_CHARACTERS) return;
  const texts = row.cells.filter((cell) => typeof cell === "string");
  if (texts.some((text) => isTooLong(unescaped(text)))) throw tooLong(`Line ${row.line} has a cell`);
  const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  refuseLarger(`The text of line ${row.line}`, bytes, MAX_ROW_BYTES);
}

/** Undoes two guards against spreadsheets: ="00123", which keeps zeros, and '=text, which stops a formula. */
export function unescaped(text: string): string {
  return text[0] === "=" || text[0] === "'" ? text.replace(/^="(.*)"$|^'(?='*[=+\-@])/, "$1") : text;
}
