import type { DatasetChange, DatasetRef } from "@/lib/dataset";
import { Refusal } from "@/lib/refusal";
import { findDataset, publish, readCatalogue, type StoredDataset } from "./catalogue";

/** The catalogue's way of saying that a name is free again. */
const gone = (dataset: StoredDataset): StoredDataset => ({ ...dataset, version: 0 });

/** Renames a dataset or corrects its currency. Its rows are not touched. */
export async function changeDataset({ kind, name, newName = name, currency }: DatasetChange): Promise<void> {
  const catalogue = await readCatalogue();
  const dataset = findDataset(catalogue, kind, name);
  const changed = { ...dataset, name: newName, currency: currency ?? dataset.currency };
  if (newName === name) return publish(changed);
  if (catalogue.some((entry) => entry.current && entry.kind === kind && entry.name === newName)) {
    throw new Refusal(`Another dataset of ${kind} is named "${newName}".`);
  }
  return publish(gone(dataset), changed);
}

export async function deleteDataset({ kind, name }: DatasetRef): Promise<void> {
  return publish(gone(findDataset(await readCatalogue(), kind, name)));
}
