import type { DatasetChange, DatasetRef } from "@/lib/dataset";
import { Refusal } from "@/lib/refusal";
import { drawOnReserve, freeBytes } from "../clickhouse/engine/disk-reserve";
import { isEmbedded } from "../clickhouse/server-address";
import { dataFolder } from "../folders";
import { dropMark, findDataset, publish, readCatalogue, type StoredDataset } from "./catalogue";
import { sweepVersions } from "./sweep-versions";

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

/** With less free, a deletion is taken to be for the sake of room. */
const LOW_DISK_BYTES = 2 ** 30;

/** Its rows stay a while for the searches under way, unless the embedded engine's disk is nearly full. */
export async function deleteDataset({ kind, name }: DatasetRef): Promise<void> {
  const dataset = findDataset(await readCatalogue(), kind, name);
  if (!isEmbedded() || freeBytes(dataFolder()) > LOW_DISK_BYTES) return publish(gone(dataset));
  drawOnReserve(dataFolder());
  await publish({ ...gone(dataset), source: dropMark(dataset.version) });
  await sweepVersions();
}
