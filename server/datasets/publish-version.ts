import { randomBytes } from "node:crypto";
import type { DatasetRef } from "@/lib/dataset";
import type { Write } from "../records/commit";
import type { Records } from "../records/read-records";
import type { DatasetRecord, Publication } from "../records/record-types";
import { buildCatalogue, findDataset, isDatasetId, type StoredDataset } from "./catalogue";

/** For the audit log. */
export const nameDataset = ({ kind, name }: DatasetRef): string => `the ${kind} “${name}”`;

/** The dataset that an import under this name or id would replace. */
export function findReplaced(records: Records, { kind, name }: DatasetRef): StoredDataset | undefined {
  const catalogue = buildCatalogue(records);
  return isDatasetId(name)
    ? findDataset(catalogue, kind, name)
    : catalogue.find((dataset) => dataset.current && dataset.kind === kind && dataset.name === name);
}

/** Makes the version that of the dataset with this name or id, or else of a new dataset. */
export function publishVersion(records: Records, write: Write, ref: string, publication: Publication): string {
  const { kind, version } = publication;
  const old = records.get("dataset", findReplaced(records, { kind, name: ref })?.id ?? "");
  if (old) retireVersion(records, write, old);
  const dataset = old ?? { id: `ds_${randomBytes(6).toString("hex")}`, kind, name: ref, formerNames: [] };
  putDataset(records, write, { ...dataset, version });
  const { at: publishedAt, by: publishedBy } = write.stamp;
  write.put("version", version, { ...publication, datasetId: dataset.id, publishedAt, publishedBy });
  const source = publication.source && ` from “${publication.source}”`;
  write.log(`${old ? "Replaced" : "Imported"} ${nameDataset(dataset)}${source}`);
  return dataset.id;
}

/** Once a name has passed to another dataset it never leads back, even if that one is deleted. */
export function putDataset(records: Records, write: Write, dataset: DatasetRecord): void {
  const release = (holder: DatasetRecord): void =>
    write.put("dataset", holder.id, {
      ...holder,
      formerNames: holder.formerNames.filter((name) => name !== dataset.name),
    });
  for (const other of records.all("dataset"))
    if (other.kind === dataset.kind && other.formerNames.includes(dataset.name)) release(other);
  release(dataset);
}

/** Its rows stay a while for the searches under way, and for as long as a link shows them. */
export function retireVersion(records: Records, write: Write, { version, name }: DatasetRecord): void {
  const stored = records.get("version", version);
  if (stored) write.put("version", version, { ...stored, retired: { at: Date.now(), name } });
}
