import type { ImportOptions } from "@/lib/import-options";
import type { ImportReport } from "@/lib/import-report";
import { openTable } from "./formats/open-table";
import { type ImportControls, importTable } from "./import-table";
import type { InputFile } from "./input-file";

export async function importFile(
  file: InputFile,
  options: ImportOptions,
  controls: Omit<ImportControls, "source"> = {},
): Promise<ImportReport> {
  return importTable(await openTable(file, options), options, { ...controls, source: file.name });
}
