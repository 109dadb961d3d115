import { type Dataset, datasetSchema } from "@/lib/dataset";
import type { DatasetKind } from "@/lib/dataset-kind";
import { findByRef } from "@/lib/dataset-refs";
import { Refusal } from "@/lib/refusal";
import { type Records, readRecords } from "../records/read-records";
import type { EditRecord, VersionRecord } from "../records/record-types";
import { describeSources } from "./source-columns";

/** One version of a dataset, with its edits. */
export interface StoredDataset extends Dataset, Omit<VersionRecord, keyof Dataset | "datasetId" | "retired"> {
  edits: EditRecord[];
  /** False once replaced or deleted. */
  current: boolean;
}

/** How long a read of the records may serve snapshots. */
const REUSE_MS = 2000;

const built = new WeakMap<Records, { entry: number; catalogue: StoredDataset[] }>();

/** The current datasets, and the earlier versions that searches or links still read. Newest first. */
export function buildCatalogue(records: Records): StoredDataset[] {
  const known = built.get(records);
  if (known?.entry === records.entry) return known.catalogue;

  const edits = new Map(records.all("version").map(({ version }): [number, EditRecord[]] => [version, []]));
  for (const edit of records.all("edit").sort((a, b) => a.revision - b.revision)) edits.get(edit.version)?.push(edit);
  const catalogue = records
    .all("version")
    .reverse()
    .sort((a, b) => Date.parse(b.publishedAt) - Date.parse(a.publishedAt))
    .map(({ datasetId: id, retired, ...version }) => {
      const { name = retired?.name ?? "", formerNames = [], columnNames, terms } = records.get("dataset", id) ?? {};
      return atRevision({
        id,
        name,
        formerNames,
        ...(columnNames && { columnNames }),
        ...(terms && { terms }),
        ...(version.kind === "billboards" && version.reading && { costPeriod: version.reading.costPeriod }),
        ...version,
        ...describeSources(version),
        offerFields: [
          ...new Set([version, ...(edits.get(version.version) ?? [])].flatMap(({ offerFields = [] }) => offerFields)),
        ],
        current: !retired,
        edits: edits.get(version.version) ?? [],
      });
    });
  built.set(records, { entry: records.entry, catalogue });
  return catalogue;
}

export async function readCatalogue(): Promise<StoredDataset[]> {
  return buildCatalogue(await readRecords());
}

/** A snapshot names rows that never change, so the read that its list has just made serves its totals and tiles too. */
export async function catalogueFor(snapshot: string[] | undefined): Promise<StoredDataset[]> {
  const recent = snapshot?.length ? buildCatalogue(await readRecords(REUSE_MS)) : [];
  return snapshot?.length && snapshot.every((entry) => recent.some((dataset) => snapshotEntry(dataset) === entry))
    ? recent
    : readCatalogue();
}

function atRevision(entry: Omit<StoredDataset, "rows" | "revision">, revision?: number): StoredDataset {
  const edits = entry.edits.slice(0, revision);
  const rows = edits.reduce(
    (count, { adds, removes }) => count + Number(adds) - Number(removes !== null),
    entry.importedRows,
  );
  // Edits that an import has carried forward are not in order of time.
  let lastEdit: Dataset["lastEdit"];
  for (const { stamp } of edits) if (stamp && stamp.at >= (lastEdit?.at ?? "")) lastEdit = stamp;
  return { ...entry, edits, rows, revision: edits.length, lastEdit };
}

export const currentDatasets = (catalogue: StoredDataset[]): StoredDataset[] =>
  catalogue.filter(({ current }) => current);

/** Newest first. */
export async function listDatasets(): Promise<Dataset[]> {
  // Parsing drops what is only for the server.
  return currentDatasets(await readCatalogue()).map((dataset) => datasetSchema.parse(dataset));
}

/** Names a dataset's rows as they are now, in a snapshot. */
export function snapshotEntry({ version, revision }: Dataset): string {
  return `${version}.${revision}`;
}

/** The dataset with that id, name or former name: as it is now or, given a snapshot, as it was then. */
export function findDataset(
  catalogue: StoredDataset[],
  kind: DatasetKind,
  ref: string,
  snapshot?: string[],
): StoredDataset {
  if (!snapshot) return findByRef(currentDatasets(catalogue), kind, ref) ?? refuseUnknown(catalogue, kind, ref);
  const revisions = new Map(snapshot.map((entry) => entry.split(".").map(Number) as [number, number]));
  const found = findByRef(
    catalogue.filter(({ version, revision }) => (revisions.get(version) ?? Number.POSITIVE_INFINITY) <= revision),
    kind,
    ref,
  );
  if (found) return atRevision(found, revisions.get(found.version));
  throw new Refusal(`"${ref}" has changed since this search was made. Search again.`, "stale");
}

/** A former name will not do: whoever uses one has not seen the rename, and may mean something else. */
export function findDatasetToChange(catalogue: StoredDataset[], kind: DatasetKind, ref: string): StoredDataset {
  const dataset = findDataset(catalogue, kind, ref);
  if (dataset.id === ref || dataset.name === ref) return dataset;
  throw new Refusal(`No dataset of ${kind} is named "${ref}" now. It has been renamed "${dataset.name}".`, "not-found");
}

function refuseUnknown(catalogue: StoredDataset[], kind: DatasetKind, ref: string): never {
  if (isDatasetId(ref)) throw new Refusal(`This dataset of ${kind} has been deleted, or its id is wrong.`, "not-found");
  const names = currentDatasets(catalogue)
    .filter((dataset) => dataset.kind === kind)
    .slice(0, 10)
    .map(({ name }) => `"${name}"`);
  const hint = names.length > 0 ? `There is ${names.join(", ")}.` : "Import one first.";
  throw new Refusal(`No dataset of ${kind} is named "${ref}". ${hint}`, "not-found");
}

export const isDatasetId = (ref: string): boolean => /^ds_[0-9a-z]{12}$/.test(ref);

/** True until the first dataset is published. */
export async function isCatalogueUnused(): Promise<boolean> {
  const records = await readRecords();
  return records.all("dataset").length === 0 && !records.get("mark", "emptied");
}
