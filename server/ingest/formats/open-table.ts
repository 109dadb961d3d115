import type { ReadOptions } from "@/lib/import-options";
import { Refusal } from "@/lib/refusal";
import { type InputFile, readBytes, readChunks } from "../input-file";
import type { Table } from "../table";
import { refuseSheet } from "./choose-sheet";
import { parquetTable } from "./parquet-table";
import { textTable } from "./text-table";
import { zipTable } from "./zip-table";

/** The format goes by the content, since files are often misnamed. */
export async function openTable(file: InputFile, options: ReadOptions): Promise<Table> {
  const magic = (await readBytes(file, 0, 4)).toString("latin1");
  if (magic === "PK\x03\x04") return zipTable(file, options);
  if (magic === "\xd0\xcf\x11\xe0")
    throw new Refusal("This is an old XLS workbook, or one with a password. Save it as XLSX or CSV, with no password.");
  if (magic === "\0\0\x27\x0a")
    throw new Refusal("This is one part of a shapefile. Zip it with its .dbf, .prj and .cpg files, and import that.");
  if (magic !== "PAR1") return textTable({ size: file.size, read: () => readChunks(file) }, options);
  refuseSheet(options);
  return parquetTable(file);
}
