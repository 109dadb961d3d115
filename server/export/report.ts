import type { ExcludedBillboard } from "@/lib/coverage";
import { streamRecords } from "../clickhouse/select";
import { excludedQuery } from "../coverage/excluded-billboards";
import type { Scope } from "../search";
import { excludedSheet } from "./report-sheets";
import type { Sheet } from "./xlsx-file";

export interface Report {
  name: string;
  billboards: Sheet;
  /** The workbook's sheets, in order. Only a workbook pays for the others. */
  workbook(): Promise<Sheet[]>;
}

export async function buildExclusionsSheet(scope: Scope, signal?: AbortSignal): Promise<Sheet> {
  const query = await excludedQuery(scope);
  return excludedSheet(query ? streamRecords<ExcludedBillboard>(query, signal) : []);
}
