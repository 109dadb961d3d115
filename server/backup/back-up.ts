import { pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import { Refusal } from "@/lib/refusal";
import { SCHEMA_VERSION } from "../clickhouse/migrate";
import { selectFresh, streamRows } from "../clickhouse/select";
import { joinSql, param, sql } from "../clickhouse/sql";
import { readCatalogue, type StoredDataset } from "../datasets/catalogue";
import { requireAllRows } from "../datasets/require-all-rows";
import { editsOf, versionsOf } from "../datasets/rows-of";
import { VERSIONED_TABLES } from "../datasets/sweep-versions";
import { saveFile } from "../export/export-file";
import { END_MARK, type Heading, type Manifest, SHARED_TABLES } from "./backup-format";

/** The columns that an insert must give; ClickHouse works out the rest again. */
export async function storedColumns(table: string): Promise<string[]> {
  const columns = await selectFresh<{ name: string }>(sql`
    SELECT name FROM system.columns
    WHERE database = currentDatabase() AND table = ${param("String", table)} AND default_kind != 'MATERIALIZED' ORDER BY position`);
  return columns.map(({ name }) => name);
}

/** Saves the current datasets, the plans and the client links, while the app goes on running. */
export async function backUp(path: string): Promise<{ datasets: number }> {
  const datasets = (await readCatalogue()).filter(({ current }) => current);
  await requireAllRows(datasets);
  const packed = pipeline(lines(datasets), createGzip({ level: 1 }), () => undefined);
  await saveFile({ chunks: packed }, path, 0o600);
  return { datasets: datasets.length };
}

/** Readers of lines may split at Unicode's line and paragraph separators, which JSON leaves bare. */
function lineOf(value: Manifest | Heading | unknown[]): string {
  return `${JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}

async function* lines(datasets: StoredDataset[]): AsyncGenerator<string> {
  yield lineOf({ nearboardBackup: 1, schema: SCHEMA_VERSION, datasets });
  // Edits made from here on are left out, and their rows stay unseen.
  for (const table of [...VERSIONED_TABLES, ...SHARED_TABLES]) {
    const columns = await storedColumns(table);
    yield lineOf({ table, columns });
    const rows = SHARED_TABLES.includes(table) ? sql`1` : table === "edits" ? editsOf(datasets) : versionsOf(datasets);
    // H3 cells are too large for a JavaScript number, so they travel as text.
    const query = sql`
      SELECT ${joinSql(
        columns.map((name) => param("Identifier", name)),
        ", ",
      )} FROM ${param("Identifier", table)} WHERE ${rows}
      SETTINGS date_time_output_format = 'iso', output_format_json_quote_64bit_integers = 1`;
    for await (const batch of streamRows<unknown[]>(query)) yield batch.map(lineOf).join("");
  }
  const kept = new Set((await readCatalogue()).map(({ version }) => version));
  const lost = datasets.find(({ version }) => !kept.has(version));
  if (lost) throw new Refusal(`"${lost.name}" was replaced or deleted during the backup. Run it again.`);
  yield `${END_MARK}\n`;
}
