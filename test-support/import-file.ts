import type { ImportOptions } from "@/lib/import-options";
import type { ImportReport } from "@/lib/import-report";
import { openTable } from "@/server/ingest/formats/open-table";
import { importAtOnce, type PublishControls } from "@/server/ingest/import-source";
import { stageTable } from "@/server/ingest/import-table";
import type { InputFile } from "@/server/ingest/input-file";

/** Imports a file by these options alone: no earlier choice is used, and none is kept for other datasets. */
export async function importFile(
  file: InputFile,
  options: ImportOptions,
  controls: PublishControls = {},
): Promise<ImportReport> {
  const opened = { table: await openTable(file, options), options, source: file.name };
  return importAtOnce((version) => stageTable(opened, options.name, version, controls), options, controls);
}
