import { pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import { Refusal } from "@/lib/refusal";
import { SCHEMA_VERSION } from "../clickhouse/migrate";
import { streamRows } from "../clickhouse/select";
import { joinSql, param, sql } from "../clickhouse/sql";
import { readCatalogue } from "../datasets/catalogue";
import { requireAllRows } from "../datasets/require-all-rows";
import { VERSIONED_TABLES } from "../datasets/stored-versions";
import { saveFile } from "../export/export-file";
import { readRecords } from "../records/read-records";
import type { StoredRecord, VersionRecord } from "../records/record-types";
import { BODIES, END_MARK, FORMAT, type Heading, MANIFEST, type Title } from "./backup-format";
import { listLastingRecords } from "./lasting-records";
import { findShownVersions, type ShownVersion } from "./shown-versions";
import { storedColumns } from "./stored-columns";

/** Saves the datasets, plans and client links as they are at one moment. It writes nothing, so a full disk is no bar. */
export async function backUp(path: string): Promise<{ datasets: number }> {
  await requireAllRows((await readCatalogue()).filter(({ current }) => current));
  const records = listLastingRecords(await readRecords());
  const packed = pipeline(writeLines(records), createGzip({ level: 1 }), () => undefined);
  await saveFile({ chunks: packed }, path, 0o600);
  return { datasets: records.filter(({ kind }) => kind === "dataset").length };
}

/** Readers of lines may split at Unicode's line and paragraph separators, which JSON leaves bare. */
function toLine(value: Title | Heading | unknown[]): string {
  return `${JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}

async function* writeLines(records: StoredRecord[]): AsyncGenerator<string> {
  yield toLine({ nearboardBackup: FORMAT, schema: SCHEMA_VERSION });
  yield toLine(MANIFEST);
  for (const { kind, id, value } of records) yield toLine([kind, id, value]);
  yield* writeVersions(records);
  yield* writeBodies(records);
  yield `${END_MARK}\n`;
}

async function* writeVersions(records: StoredRecord[]): AsyncGenerator<string> {
  const shown = findShownVersions(records);
  const counts = new Map<string, number>();
  for (const table of VERSIONED_TABLES) {
    const columns = await storedColumns(table);
    yield toLine({ table, columns });
    const isKept = chooseRows(columns);
    const names = columns.map((name) => param("Identifier", name));
    // H3 cells are too large for a JavaScript number, so they travel as text.
    const query = sql`
      SELECT ${joinSql(names, ", ")} FROM ${param("Identifier", table)} WHERE version IN ${param("Array(UInt64)", [...shown.keys()])}
      SETTINGS output_format_json_quote_64bit_integers = 1`;
    for await (const batch of streamRows<unknown[]>(query)) {
      const kept = batch.filter((row) => isKept(row, shown.get(Number(row[0])) as ShownVersion));
      for (const [version] of kept) counts.set(`${table} ${version}`, (counts.get(`${table} ${version}`) ?? 0) + 1);
      yield kept.map(toLine).join("");
    }
  }

  // A sweep removes a version's record before its rows, so one that is still there has been read whole.
  const now = await readRecords();
  for (const { kind, value } of records) {
    if (kind !== "version") continue;
    const name = nameVersion(value, records);
    if (!now.get("version", value.version))
      throw new Refusal(`"${name}" was replaced or deleted during the backup. Run it again.`, "stale");
    if (
      (counts.get(`${value.kind} ${value.version}`) ?? 0) <
      (shown.get(value.version)?.countRows(value.importedRows) ?? 0)
    )
      throw new Refusal(`Some rows of "${name}" are missing from ClickHouse. Import it again, or delete it.`);
  }
}

/** Leaves out what edits removed, and what failed or later edits wrote. */
function chooseRows(columns: string[]): (row: unknown[], version: ShownVersion) => boolean {
  const [key, edit] = [columns.indexOf("key"), columns.indexOf("edit")];
  if (key >= 0) return (row, version) => version.hasRow(row[key] as number);
  if (edit < 0) return () => true;
  // A place group is the sum of every edit's change.
  return (row, version) => row[edit] === 0 || version.hasEdit(row[edit] as number);
}

function nameVersion({ datasetId }: VersionRecord, records: StoredRecord[]): string {
  const dataset = records.find(({ id }) => id === datasetId);
  return dataset?.kind === "dataset" ? dataset.value.name : datasetId;
}

async function* writeBodies(records: StoredRecord[]): AsyncGenerator<string> {
  const awaited = new Map(
    records.flatMap(({ kind, value }) => (kind === "planRevision" ? [[value.body, value.name]] : [])),
  );
  yield toLine(BODIES);
  // One row a block, as a body can take tens of megabytes.
  const query = sql`SELECT id, body FROM plan_bodies WHERE id IN ${param("Array(UInt64)", [...awaited.keys()])} SETTINGS max_block_size = 1`;
  for await (const batch of streamRows<[number, string]>(query))
    for (const row of batch) if (awaited.delete(row[0])) yield toLine(row);
  const [lost] = awaited.values();
  if (lost !== undefined) throw new Refusal(`The plan "${lost}" was deleted during the backup. Run it again.`, "stale");
}
