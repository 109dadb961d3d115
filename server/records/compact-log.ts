import { DAY_MS } from "@/lib/availability";
import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { deleteRows } from "../clickhouse/write";
import { commit } from "./commit";

const ROW = sql`concat(toString(entry), ' ', kind, ' ', id)`;
const STATE = sql`records WHERE kind != 'activity'`;
const MAX_ROWS = sql`LIMIT 100000`;
/** Clearing these makes idle processes read the whole log again, and they hold nothing but an id. */
const DELETIONS_KEPT = 2000;
/** A writer reads an entry back to learn whose it is, so even an overwritten one stays this long. */
const GRACE_MS = 30_000;
const ACTIVITY_DAYS = 366;

/** Takes overwritten and deleted values off the disk, and the audit log's old lines. */
export async function compactLog(now: number, deletionsKept = DELETIONS_KEPT): Promise<void> {
  const isOld = sql`written_at < ${param("UInt32", Math.floor((now - GRACE_MS) / 1000))}`;
  await dropRows(
    await selectFresh(sql`
      SELECT ${ROW} AS row FROM (SELECT entry, written_at, kind, id, max(entry) OVER (PARTITION BY kind, id) AS last FROM ${STATE})
      WHERE entry < last AND ${isOld} ${MAX_ROWS}`),
  );
  const firstKeptDay = Math.floor(now / DAY_MS) - ACTIVITY_DAYS;
  await dropRows(
    await selectFresh(sql`
      SELECT ${ROW} AS row FROM records
      WHERE kind = 'activity' AND written_at < ${param("UInt32", (firstKeptDay * DAY_MS) / 1000)} ${MAX_ROWS}`),
  );
  // A deletion goes only after the values that it hides, or a reader could see one of them again.
  const deletions = await selectFresh<{ row: string; entry: number }>(sql`
    SELECT ${ROW} AS row, entry FROM (SELECT entry, written_at, kind, id, value, count() OVER (PARTITION BY kind, id) AS rows FROM ${STATE})
    WHERE value = '' AND rows = 1 AND ${isOld} ORDER BY entry ${MAX_ROWS}`);
  if (deletions.length <= deletionsKept) return;
  // This also leaves an entry after them, so the log's last number is never lost.
  await commit((records, write) => write.put("floor", "", { entry: records.entry }));
  await dropRows(deletions);
}

async function dropRows(rows: { row: string }[]): Promise<void> {
  const names = param(
    "Array(String)",
    rows.map(({ row }) => row),
  );
  if (rows.length > 0) await deleteRows("records", sql`${ROW} IN ${names}`);
}
