import { DAY_MS } from "@/lib/availability";
import type { ExportCell } from "../csv-file";

export const SCHEMAS = "http://schemas.openxmlformats.org";
export const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;

/** Excel's own limit. */
const MAX_CHARACTERS = 32_767;

export const escapeXml = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, "");

/** A spreadsheet would read "_x0041_" as "A". */
const escapeText = (text: string): string =>
  escapeXml(text.includes("_x") ? text.replace(/_(?=x[\da-fA-F]{4}_)/g, "_x005F_") : text);

export const columnName = (column: number): string =>
  (column < 26 ? "" : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

/** Text is always an inline string, which a spreadsheet never takes for a formula. */
export function cellXml(at: string, style: number, cell: ExportCell): string {
  if (typeof cell === "number") return `<c r="${at}" s="${style}"><v>${cell}</v></c>`;
  return cell
    ? `<c r="${at}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escapeText(cell.slice(0, MAX_CHARACTERS))}</t></is></c>`
    : `<c r="${at}" s="${style}"/>`;
}

/** With no height, the row fits its text. */
export const rowXml = (row: number, cells: string, points?: number): string =>
  `<row r="${row}"${points ? ` ht="${points}" customHeight="1"` : ""}>${cells}</row>`;

/** A spreadsheet counts days from the end of 1899. */
export const toSerialDay = (day: ExportCell): number | null => (day ? Date.parse(String(day)) / DAY_MS + 25_569 : null);
