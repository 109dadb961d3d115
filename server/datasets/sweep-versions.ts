import { hostname } from "node:os";
import { selectFresh } from "../db/select";
import { joinSql, param, sql, trusted } from "../db/sql";
import { execute } from "../db/write";
import { readCatalogue } from "./catalogue";

const VERSIONED_TABLES = ["billboards", "billboard_cells", "places", "place_groups", "rejects", "edits"].map(trusted);

interface UnpublishedImport {
  version: number;
  host: string;
  pid: number;
}

/** Drops the rows of versions replaced before the grace period, and of imports that died. */
export async function sweepVersions(): Promise<void> {
  // Read in this order, a version that is being published meanwhile is in one list or the other.
  const stored = await selectFresh<{ version: number }>(
    joinSql(
      VERSIONED_TABLES.map((table) => sql`SELECT version FROM ${table} GROUP BY version`),
      " UNION DISTINCT ",
    ),
  );
  const unpublished = await selectFresh<UnpublishedImport>(sql`
    SELECT version, host, pid FROM imports
    WHERE started_at > now() - INTERVAL 1 DAY AND version NOT IN (SELECT version FROM catalogue)`);
  const running = unpublished.filter(mayBeRunning);
  const wanted = new Set([...running, ...(await readCatalogue())].map(({ version }) => version));
  for (const { version } of stored) if (!wanted.has(version)) await dropVersion(version);
}

export async function dropVersion(version: number): Promise<void> {
  for (const table of VERSIONED_TABLES) {
    await execute(sql`ALTER TABLE ${table} DROP PARTITION ${param("UInt64", version)}`);
  }
}

/** An import on another machine cannot be asked, so it is given a day. */
function mayBeRunning({ host, pid }: UnpublishedImport): boolean {
  if (host !== hostname()) return true;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
