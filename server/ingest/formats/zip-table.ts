import type { ReadOptions } from "@/lib/import-options";
import { Refusal } from "@/lib/refusal";
import type { InputFile } from "../input-file";
import type { Table } from "../table";
import { askForSheet, findSheet } from "./choose-sheet";
import { openZip } from "./open-zip";
import { shapefileTable } from "./shapefile/shapefile-table";
import { textTable } from "./text-table";
import { findWorkbookPart } from "./workbook/open-workbook";
import { workbookTable } from "./workbook/workbook-table";

const TABLE_NAME = /\.(shp|kml|csv|tsv|(geo|nd)?jsonl?)$/i;
/** These can only be read from a file of their own. */
const PACKED_NAME = /\.(xls[xmb]?|ods|parquet|kmz|zip|gz)$/i;

/** A workbook, a KMZ file, a zipped shapefile or any zipped text format. */
export async function zipTable(file: InputFile, options: ReadOptions): Promise<Table> {
  const zip = await openZip(file);
  const workbook = findWorkbookPart(zip);
  if (workbook) return workbookTable(file, zip, workbook, options);
  const entries = [...zip.values()];
  let tables = entries.filter(({ name }) => TABLE_NAME.test(name) || PACKED_NAME.test(name));
  // Beside another table, a text file is a note.
  if (tables.length === 0) tables = entries.filter(({ name }) => /\.txt$/i.test(name));
  if (tables.length > 1 && options.sheet === undefined)
    throw askForSheet(`The zip file holds ${tables.length} tables. Which is wanted?`, tables);
  const entry = options.sheet === undefined ? tables[0] : findSheet(tables, options.sheet, "zip file");
  if (!entry) {
    throw new Refusal(
      "This is not an XLSX workbook, nor a zip file that holds a shapefile, KML, CSV or JSON. Save it as XLSX or CSV.",
    );
  }
  if (PACKED_NAME.test(entry.name)) throw new Refusal(`Unzip the file, and import "${entry.name}" itself.`);
  const table = /\.shp$/i.test(entry.name)
    ? await shapefileTable(zip, entry, options)
    : await textTable(entry, { ...options, sheet: tables.length > 1 ? undefined : options.sheet });
  return tables.length > 1
    ? { ...table, sheets: { names: tables.map(({ name }) => name), chosen: entry.name } }
    : table;
}
