import type { EXPORT_FORMATS, ExportSource } from "@/lib/export";
import { changesReport } from "./changes-report";
import { csvFile } from "./csv-file";
import type { ExportFile } from "./export-file";
import { geojsonFile } from "./geojson-file";
import { planReport } from "./plan-report";
import { searchReport } from "./search-report";
import { xlsxFile } from "./xlsx-file";

export async function exportReport(
  { format, source }: { format: (typeof EXPORT_FORMATS)[number]; source: ExportSource },
  signal?: AbortSignal,
): Promise<ExportFile> {
  const { name, billboards, workbook } = await ("search" in source
    ? searchReport(source.search, signal)
    : "plan" in source
      ? planReport(source.plan, signal)
      : changesReport(source));
  if (format === "xlsx") return xlsxFile(name, await workbook());
  return format === "csv" ? csvFile(name, billboards.headers, billboards.batches) : geojsonFile(name, billboards);
}
