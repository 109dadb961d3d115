import Papa from "papaparse";
import type { ExportFile } from "./export-file";

export type ExportCell = string | number | null;

/** Text that a spreadsheet would run. A negative number, such as a western longitude, is left alone. Text that looks guarded already is guarded again, as an import takes one guard off. */
const FORMULA = /^(?!-\d+([.,]\d+)?$)'*[=+\-@\t\r]/;

export function csvFile(
  name: string,
  headers: string[],
  batches: AsyncIterable<ExportCell[][]> | ExportCell[][][],
): ExportFile {
  const lines = (rows: ExportCell[][]): string => `${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
  async function* chunks(): AsyncGenerator<string> {
    // Excel takes a CSV for UTF-8 only after a byte-order mark.
    yield Papa.BYTE_ORDER_MARK + lines([headers]);
    for await (const rows of batches) if (rows.length > 0) yield lines(rows);
  }
  return { name: `${name}.csv`, type: "text/csv; charset=utf-8", chunks: chunks() };
}
