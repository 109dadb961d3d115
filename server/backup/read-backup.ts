import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { Refusal } from "@/lib/refusal";
import { SCHEMA_VERSION } from "../clickhouse/migrate";
import { type Conversion, convertStore } from "../clickhouse/migrations/old-store/convert-store";
import type { OldEdit, OldStore } from "../clickhouse/migrations/old-store/old-store";
import { VERSIONED_TABLES } from "../datasets/stored-versions";
import { openInputFile } from "../ingest/input-file";
import type { StoredRecord } from "../records/record-types";
import { sha256 } from "../sha256";
import { BODIES, DROPPED_TABLE, END_MARK, FORMAT, type Heading, MANIFEST, type Title } from "./backup-format";
import { LASTING_KINDS } from "./lasting-records";
import { storedColumns } from "./stored-columns";

const CHARACTERS_PER_BATCH = 2 ** 20;
const OLD_TABLES = ["edits", "plans", "links", "presentations"];

/** A backup's records. For format 1 they are converted, and its plans' bodies need the rest. */
export type Contents = Conversion & { oldEdits: OldEdit[] };

/** Rows of one table, as lines of JSON. */
export interface Batch extends Heading {
  lines: string[];
}

const refuseDamaged = (path: string): Refusal =>
  new Refusal(`${path} is not a Nearboard backup, or is damaged or cut short.`);

/** Every table gives at least one batch. */
export async function* readBatches(path: string, onTitle?: (title: Title) => void): AsyncGenerator<Batch> {
  const input = pipeline(createReadStream(path), createGunzip(), () => undefined);
  let batch: Batch | undefined;
  let [title, last, characters]: [Title | undefined, string, number] = [undefined, "", 0];
  try {
    for await (last of createInterface({ input })) {
      if (!title) {
        title = JSON.parse(last) as Title;
        if (!title?.nearboardBackup) throw refuseDamaged(path);
        onTitle?.(title);
      } else if (!last.startsWith("[")) {
        if (batch) yield batch;
        batch = last === END_MARK ? undefined : { ...JSON.parse(last), lines: [] };
      } else {
        if (!batch) throw refuseDamaged(path);
        batch.lines.push(last);
        characters += last.length;
        if (characters < CHARACTERS_PER_BATCH) continue;
        yield batch;
        [batch, characters] = [{ ...batch, lines: [] }, 0];
      }
    }
  } catch (error) {
    const isDamage = error instanceof SyntaxError || (error as NodeJS.ErrnoException).code?.startsWith("Z_");
    throw isDamage ? refuseDamaged(path) : error;
  } finally {
    input.destroy();
  }
  if (last !== END_MARK) throw refuseDamaged(path);
}

export function parseRows<Row>({ columns, lines }: Batch): Row[] {
  return lines.map((line) => {
    const values: unknown[] = JSON.parse(line);
    return Object.fromEntries(columns.map((name, index) => [name, values[index]])) as Row;
  });
}

/** Reads the whole file before anything is written, so that a damaged one changes nothing. */
export async function readContents(path: string): Promise<Contents> {
  await (await openInputFile(path, Number.POSITIVE_INFINITY)).handle.close();
  const known = new Map([MANIFEST, BODIES].map(({ table, columns }) => [table, columns]));
  for (const table of VERSIONED_TABLES) known.set(table, await storedColumns(table));

  let oldDatasets: Title["datasets"];
  let isOlder = false;
  const checkTitle = ({ nearboardBackup, schema, datasets }: Title): void => {
    if (nearboardBackup > FORMAT || schema > SCHEMA_VERSION)
      throw new Refusal("This backup was made by a newer version of Nearboard. Upgrade to restore it.");
    [oldDatasets, isOlder] = [datasets, schema < SCHEMA_VERSION];
  };
  const tables: Record<string, object[]> = { records: [], edits: [], plans: [], links: [], presentations: [] };
  for await (const batch of readBatches(path, checkTitle)) {
    const { table, columns } = batch;
    if (table === DROPPED_TABLE) continue;
    // The names go into SQL, so only those of our own tables and columns are taken.
    // Migrations add columns at the end, so a backup from before them has only the first.
    const own =
      isOlder && VERSIONED_TABLES.includes(table) ? known.get(table)?.slice(0, columns.length) : known.get(table);
    if (!(oldDatasets && OLD_TABLES.includes(table)) && (!own?.length || String(columns) !== String(own)))
      throw new Refusal("The backup has a table or a column that Nearboard does not know.");
    if (!Object.hasOwn(tables, table)) continue;
    // An old plan's body is large, and is read when its places have been stored.
    for (const { plan, ...row } of parseRows<{ plan?: string }>(batch))
      tables[table]?.push(plan === undefined ? row : { ...row, planHash: sha256(plan) });
  }

  if (oldDatasets) {
    const old = { ...tables, catalogue: oldDatasets } as OldStore;
    return { ...convertStore(old), oldEdits: old.edits };
  }
  const records = tables.records as StoredRecord[];
  if (!records.every(({ kind, id }) => LASTING_KINDS.includes(kind) && /^[\w.-]+$/.test(id))) throw refuseDamaged(path);
  return { records, copies: [], saves: new Map(), oldEdits: [] };
}
