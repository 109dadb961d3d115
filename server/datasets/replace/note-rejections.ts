import type { ImportChanges } from "@/lib/import-report";
import { selectFresh } from "../../clickhouse/select";
import { param, sql } from "../../clickhouse/sql";
import type { StoredDataset } from "../catalogue";
import { selectVersions } from "../select-rows";

type Examples = ImportChanges["examples"];

/** Marks the rows that are gone only because the new file's row with their id was rejected. */
export async function noteRejections(gone: Examples, after: StoredDataset, signal?: AbortSignal): Promise<Examples> {
  const { reading, rejected, counterColumn } = after;
  const header = reading?.columns.id;
  if (!reading || header === undefined || header === counterColumn || rejected === 0) return gone;
  const ids = gone.map(({ id }) => id);
  const rejects = await selectFresh<{ id: string; line: number; reason: string }>(
    sql`
      SELECT trimBoth(cells[${param("UInt32", reading.headers.indexOf(header) + 1)}]) AS id, line, reason FROM rejects
      WHERE ${selectVersions([after])} AND line > 0 AND id IN ${param("Array(String)", ids)}
      ORDER BY line LIMIT 1 BY id`,
    { lane: "heavy", signal },
  );
  const byId = new Map(rejects.map(({ id, ...rejection }) => [id, rejection]));
  return gone.map((row) => (byId.has(row.id) ? { ...row, rejection: byId.get(row.id) } : row));
}
