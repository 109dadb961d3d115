import type { Dataset, DatasetKind } from "@/lib/dataset";
import { Refusal } from "@/lib/refusal";
import { selectFresh } from "../db/select";
import { param, sql } from "../db/sql";
import { insertRows } from "../db/write";

/** How long a replaced version stays readable, for the searches that began with it. */
const GRACE_SECONDS = 300;

export interface CatalogueEntry extends Dataset {
  /** False once replaced or deleted. */
  current: boolean;
}

/** The current datasets, and those replaced within the grace period. The catalogue is a log: a name's last row wins. */
export function readCatalogue(): Promise<CatalogueEntry[]> {
  return selectFresh(sql`
    SELECT kind, name, version, rows, synthetic, currency, source, extra_columns AS extraColumns,
           formatDateTime(published_at, '%FT%TZ', 'UTC') AS publishedAt, toBool(replaced_at IS NULL) AS current
    FROM (
      SELECT *, leadInFrame(toNullable(published_at)) OVER (
        PARTITION BY kind, name ORDER BY published_at ROWS BETWEEN CURRENT ROW AND 1 FOLLOWING
      ) AS replaced_at
      FROM catalogue
    )
    WHERE version != 0 AND (replaced_at IS NULL OR replaced_at > now() - ${param("UInt32", GRACE_SECONDS)})
    ORDER BY published_at DESC`);
}

/** Newest first. */
export async function listDatasets(): Promise<Dataset[]> {
  return (await readCatalogue()).filter((entry) => entry.current);
}

/** Names a dataset's rows as they are now, in a snapshot. */
export function pinOf({ version }: Dataset): string {
  return String(version);
}

/** The dataset of that name: as it is now or, given a snapshot, as it was then. */
export function findDataset(
  catalogue: CatalogueEntry[],
  kind: DatasetKind,
  name: string,
  snapshot?: string[],
): Dataset {
  if (snapshot) {
    const pinned = catalogue.find(
      (entry) => entry.kind === kind && entry.name === name && snapshot.includes(pinOf(entry)),
    );
    if (pinned) return pinned;
    throw new Refusal(`"${name}" has changed since this search was made. Search again.`, "stale");
  }
  const ofKind = catalogue.filter((entry) => entry.current && entry.kind === kind);
  const found = ofKind.find((entry) => entry.name === name);
  if (found) return found;
  const names = ofKind.slice(0, 10).map((entry) => `"${entry.name}"`);
  const hint = names.length > 0 ? `There is ${names.join(", ")}.` : "Import one first.";
  throw new Refusal(`No dataset of ${kind} is named "${name}". ${hint}`, "not-found");
}

/** Makes all of the entries visible at once. */
export function publish(...datasets: Omit<Dataset, "publishedAt">[]): Promise<void> {
  return insertRows(
    "catalogue",
    datasets.map(({ kind, name, version, rows, synthetic, currency, source, extraColumns }) => {
      return { kind, name, version, rows, synthetic, currency, source, extra_columns: extraColumns };
    }),
  );
}

/** True until the first dataset is published. */
export async function isCatalogueUnused(): Promise<boolean> {
  return (await selectFresh(sql`SELECT 1 FROM catalogue LIMIT 1`)).length === 0;
}
