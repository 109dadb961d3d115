import { ACTIVITY_PAGE, type Activity, type ActivityFilter, type ActivityPage } from "@/lib/team";
import { selectFresh, streamRows } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { csvFile, type ExportCell } from "../export/csv-file";
import type { ExportFile } from "../export/export-file";
import { getAuthor } from "../records/author";
import { commit } from "../records/commit";

const read = (field: keyof Activity): Sql => sql`JSONExtractString(value, ${param("String", field)})`;

function chooseRows({ text, only }: ActivityFilter): Sql {
  const words = sql`concat(${read("by")}, ' ', ${read("action")})`;
  return allOf(
    sql`kind = 'activity'`,
    ...(only ? [sql`${read("kind")} = ${param("String", only)}`] : []),
    ...(text.match(/\S+/g) ?? []).map(
      (word) => sql`positionCaseInsensitiveUTF8(${words}, ${param("String", word)}) > 0`,
    ),
  );
}

export async function pageActivity({
  before,
  ...filter
}: ActivityFilter & { before?: number | undefined }): Promise<ActivityPage> {
  const rows = await selectFresh<{ entry: number; value: string }>(sql`
    SELECT entry, value FROM records
    WHERE ${chooseRows(filter)} AND entry < ${param("UInt64", before ?? Number.MAX_SAFE_INTEGER)}
    ORDER BY entry DESC LIMIT ${param("UInt32", ACTIVITY_PAGE + 1)}`);
  return {
    rows: rows.slice(0, ACTIVITY_PAGE).map(({ entry, value }) => ({ entry, ...JSON.parse(value) })),
    hasMore: rows.length > ACTIVITY_PAGE,
  };
}

export function activityCsv(filter: ActivityFilter, signal?: AbortSignal): ExportFile {
  const query = sql`
    SELECT ${read("at")}, ${read("by")}, ${read("kind")}, ${read("action")} FROM records
    WHERE ${chooseRows(filter)} ORDER BY entry DESC`;
  return csvFile(
    "Nearboard activity",
    ["When (UTC)", "Who", "Kind", "Action"],
    streamRows<ExportCell[]>(query, signal),
  );
}

/** A full disk must not stop anyone from taking their data out, so then the line goes to standard error instead. */
export async function logDownload(action: string): Promise<void> {
  await commit((_records, write) => write.log(action, "download")).catch((error: Error) =>
    console.error(
      `Not in the audit log: ${JSON.stringify(`${action}, by ${getAuthor() ?? "someone"}`)}. ${error.message}`,
    ),
  );
}
