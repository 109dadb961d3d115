import type { ReadOptions } from "@/lib/import-options";
import type { InputFile } from "../input-file";
import type { Table } from "../table";
import { delimitedTable } from "./delimited-table";
import { textReader } from "./read-text";

export async function openTable(file: InputFile, options: ReadOptions): Promise<Table> {
  return delimitedTable(await textReader(file, options.encoding));
}
