import type { ReadOptions } from "@/lib/import-options";
import { Refusal } from "@/lib/refusal";
import { type InputFile, readBytes } from "../input-file";
import type { Table } from "../table";
import { delimitedTable } from "./delimited-table";
import { geojsonTable } from "./geojson-table";
import { parquetTable } from "./parquet-table";
import { textReader } from "./read-text";
import { workbookTable } from "./workbook-table";

/** The format goes by the content, since files are often misnamed. */
export async function openTable(file: InputFile, options: ReadOptions): Promise<Table> {
  const magic = (await readBytes(file, 0, 4)).toString("latin1");
  if (magic === "PK\x03\x04") return workbookTable(file, options);
  if (magic === "\xd0\xcf\x11\xe0")
    throw new Refusal("This is an old XLS workbook, or one with a password. Save it as XLSX or CSV, with no password.");
  if (options.sheet !== undefined) throw new Refusal("--sheet is for workbooks, and this file is not one.");
  if (magic === "PAR1") return parquetTable(file);
  const readText = await textReader(file, options.encoding);
  const start = (await readText().next()).value?.text.replace("\x1e", "") ?? "";
  return /^\s*\{\s*"/.test(start) ? geojsonTable(readText) : delimitedTable(readText);
}
