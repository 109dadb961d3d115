import type { Dataset, DatasetKind } from "@/lib/dataset";
import { Refusal } from "@/lib/refusal";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { insertRows } from "../clickhouse/write";
import { processWide } from "../process-wide";
import type { StoredRanges } from "./value-ranges";

/** How long a replaced version stays readable, for the searches that began with it. */
const GRACE_SECONDS = 300;

export interface Edit {
  id: number;
  adds: boolean;
  /** The key of the row that it hides. */
  removes: number | null;
}

/** What an import publishes. */
export interface Publication extends Omit<Dataset, "publishedAt" | "rows" | "revision">, StoredRanges {
  importedRows: number;
}

export interface StoredDataset extends Dataset, Publication {
  edits: Edit[];
  /** False once replaced, renamed or deleted. */
  current: boolean;
}

/** How long a read of the catalogue may serve snapshots. */
const REUSE_MS = 2000;

interface Reads {
  running?: Promise<unknown>;
  next?: Promise<StoredDataset[]>;
  last?: { catalogue: StoredDataset[]; at: number };
}

const state = processWide<Reads>("catalogue", () => ({}));

/**
 * The current datasets, and those replaced within the grace period, newest first. Callers share a read,
 * but only one that starts after they asked, so a publication is never missed.
 */
export function readCatalogue(): Promise<StoredDataset[]> {
  const start = async (): Promise<StoredDataset[]> => {
    state.next = undefined;
    const at = Date.now();
    state.last = { catalogue: await readLog(), at };
    return state.last.catalogue;
  };
  if (!state.next) {
    state.next = (state.running ?? Promise.resolve()).then(start, start);
    state.running = state.next;
  }
  return state.next;
}

/** A snapshot names rows that never change, so the read that its list has just made serves its totals and tiles too. */
export async function catalogueFor(snapshot: string[] | undefined): Promise<StoredDataset[]> {
  const recent = state.last && Date.now() - state.last.at < REUSE_MS ? state.last.catalogue : [];
  return snapshot?.length && snapshot.every((pin) => recent.some((dataset) => pinOf(dataset) === pin))
    ? recent
    : readCatalogue();
}

/** As the `source` of a deletion, it ends that version's grace period at once. */
export const dropMark = (version: number): string => `drops ${version}`;

/** The catalogue is a log, in which a name's last row wins. */
async function readLog(): Promise<StoredDataset[]> {
  const [log, edits] = await Promise.all([
    selectFresh<Publication & { publishedAt: string; ageSeconds: number }>(sql`
      SELECT kind, name, version, rows AS importedRows, rejected, synthetic, currency, source, extra_columns AS extraColumns,
        reach_range AS reachRange, cost_range AS costRange,
        formatDateTime(published_at, '%FT%TZ', 'UTC') AS publishedAt, now() - toDateTime(published_at) AS ageSeconds
      FROM catalogue ORDER BY published_at DESC LIMIT 20 BY kind, name`),
    selectFresh<Edit & { version: number }>(sql`SELECT version, id, adds, removes FROM edits ORDER BY revision`),
  ]);
  const editsByVersion = new Map(log.map(({ version }): [number, typeof edits] => [version, []]));
  for (const edit of edits) editsByVersion.get(edit.version)?.push(edit);
  const marks = new Set(log.filter(({ version }) => version === 0).map(({ source }) => source));
  const replacedAgo = new Map<string, number>();
  return log.flatMap(({ ageSeconds, ...entry }) => {
    const replaced = replacedAgo.get(entry.kind + entry.name);
    replacedAgo.set(entry.kind + entry.name, ageSeconds);
    if (entry.version === 0 || (replaced ?? 0) > GRACE_SECONDS || marks.has(dropMark(entry.version))) return [];
    const own = editsByVersion.get(entry.version) ?? [];
    return atRevision({ ...entry, current: replaced === undefined, edits: own }, own.length);
  });
}

function atRevision(entry: Omit<StoredDataset, "rows" | "revision">, revision: number): StoredDataset {
  const edits = entry.edits.slice(0, revision);
  const rows = edits.reduce(
    (count, { adds, removes }) => count + Number(adds) - Number(removes !== null),
    entry.importedRows,
  );
  return { ...entry, edits, rows, revision: edits.length };
}

/** Newest first. */
export async function listDatasets(): Promise<Dataset[]> {
  const entries = (await readCatalogue()).filter((entry) => entry.current);
  return entries.map(
    ({
      edits: _edits,
      current: _current,
      importedRows: _importedRows,
      reachRange: _reach,
      costRange: _cost,
      ...dataset
    }) => dataset,
  );
}

/** Names a dataset's rows as they are now, in a snapshot. */
export function pinOf({ version, revision }: Dataset): string {
  return `${version}.${revision}`;
}

/** The dataset of that name: as it is now or, given a snapshot, as it was then. */
export function findDataset(
  catalogue: StoredDataset[],
  kind: DatasetKind,
  name: string,
  snapshot?: string[],
): StoredDataset {
  const ofKind = catalogue.filter((entry) => entry.kind === kind);
  if (snapshot) {
    for (const entry of ofKind.filter((each) => each.name === name)) {
      const pin = snapshot.find((each) => each.startsWith(`${entry.version}.`));
      const revision = Number(pin?.split(".")[1]);
      if (revision <= entry.revision) return atRevision(entry, revision);
    }
    throw new Refusal(`"${name}" has changed since this search was made. Search again.`, "stale");
  }
  const current = ofKind.filter((entry) => entry.current);
  const found = current.find((entry) => entry.name === name);
  if (found) return found;
  const names = current.slice(0, 10).map((entry) => `"${entry.name}"`);
  const hint = names.length > 0 ? `There is ${names.join(", ")}.` : "Import one first.";
  throw new Refusal(`No dataset of ${kind} is named "${name}". ${hint}`, "not-found");
}

/** Makes all of the entries visible at once. */
export function publish(...datasets: (Publication & { backdatedTo?: string })[]): Promise<void> {
  return insertRows(
    "catalogue",
    datasets.map(({ kind, name, version, rejected, synthetic, currency, source, ...rest }) => ({
      ...{ kind, name, version, rejected, synthetic, currency, source },
      published_at: rest.backdatedTo,
      rows: rest.importedRows,
      extra_columns: rest.extraColumns,
      reach_range: rest.reachRange,
      cost_range: rest.costRange,
    })),
  );
}

/** True until the first dataset is published. */
export async function isCatalogueUnused(): Promise<boolean> {
  return (await selectFresh(sql`SELECT 1 FROM catalogue LIMIT 1`)).length === 0;
}
