import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { Refusal } from "@/lib/refusal";
import { SCHEMA_VERSION } from "../clickhouse/migrate";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { publish, readCatalogue } from "../datasets/catalogue";
import { takeLeases } from "../datasets/lease";
import { RowWriter } from "../datasets/row-writer";
import { versionsOf } from "../datasets/rows-of";
import { dropVersion, storedVersions, VERSIONED_TABLES } from "../datasets/sweep-versions";
import { openInputFile } from "../ingest/input-file";
import { storedColumns } from "./back-up";
import { END_MARK, type Heading, type Manifest, SHARED_TABLES } from "./backup-format";

const CHARACTERS_A_WRITE = 2 ** 20;

function linesOf(path: string): AsyncIterable<string> {
  return createInterface({ input: pipeline(createReadStream(path), createGunzip(), () => undefined) });
}

/** Reads the whole file before anything is written, so that a damaged one changes nothing. */
async function checkedManifest(path: string): Promise<Manifest> {
  await (await openInputFile(path, Number.POSITIVE_INFINITY)).handle.close();
  let [manifest, last]: [Manifest | undefined, string] = [undefined, ""];
  try {
    for await (last of linesOf(path)) manifest ??= JSON.parse(last);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    last = "";
  }
  if (!manifest?.nearboardBackup || last !== END_MARK)
    throw new Refusal(`${path} is not a Nearboard backup, or is damaged or cut short.`);
  if (manifest.nearboardBackup > 1 || manifest.schema > SCHEMA_VERSION)
    throw new Refusal("This backup was made by a newer version of Nearboard. Upgrade to restore it.");
  return manifest;
}

/** Restores into a store that holds no one's work, so that nothing is overwritten. The datasets appear last, all at once. */
export async function restore(path: string): Promise<{ datasets: number }> {
  const { datasets } = await checkedManifest(path);
  const existing = await readCatalogue();
  if (existing.some(({ current, synthetic }) => current && !synthetic)) {
    throw new Refusal(
      "This store already has imported datasets. Restore into a new folder with NEARBOARD_DATA, or a new database with CLICKHOUSE_URL.",
    );
  }
  const known = await selectFresh(sql`SELECT 1 FROM catalogue WHERE ${versionsOf(datasets)} LIMIT 1`);
  if (known.length > 0)
    throw new Refusal("This store has held these datasets before. Restore into a new folder or database.");
  const versions = datasets.map(({ version }) => version);
  await takeLeases(versions);
  // An earlier restore may have been killed part-way.
  for (const version of await storedVersions()) if (versions.includes(version)) await dropVersion(version);

  let writer: RowWriter | undefined;
  let [rows, characters]: [unknown[][], number] = [[], 0];
  for await (const line of linesOf(path)) {
    const isRow = line.startsWith("[");
    if (isRow) rows.push(JSON.parse(line));
    characters += line.length;
    if (isRow && characters < CHARACTERS_A_WRITE) continue;
    await writer?.write(rows);
    [rows, characters] = [[], 0];
    if (isRow) continue;
    await writer?.finish();
    writer = await writerFor(JSON.parse(line));
  }
  // The latest entry of a name wins, so only a name that is new here can keep its date.
  const used = await selectFresh<{ kind: string; name: string }>(sql`SELECT DISTINCT kind, name FROM catalogue`);
  const dated = datasets.map((dataset) => {
    const isUsed = used.some(({ kind, name }) => kind === dataset.kind && name === dataset.name);
    return { ...dataset, backdatedTo: isUsed ? undefined : dataset.publishedAt };
  });
  await publish(...dated);
  return { datasets: datasets.length };
}

/** The names go into SQL, so only those of our own tables and columns are taken. */
async function writerFor({ table, columns }: Partial<Heading>): Promise<RowWriter | undefined> {
  if (!table || !columns) return undefined;
  const ours = [...VERSIONED_TABLES, ...SHARED_TABLES].includes(table) ? await storedColumns(table) : [];
  if (columns.length === 0 || !columns.every((name) => ours.includes(name)))
    throw new Refusal("The backup has a table or a column that Nearboard does not know.");
  return new RowWriter(table, columns);
}
