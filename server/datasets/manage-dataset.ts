import type { DatasetChange, DatasetRef } from "@/lib/dataset";
import type { Dependents } from "@/lib/dependents";
import { Refusal } from "@/lib/refusal";
import { drawOnReserve, freeBytes } from "../clickhouse/engine/disk-reserve";
import { isEmbedded } from "../clickhouse/server-address";
import { dataFolder } from "../folders";
import { describeLink, linksToDataset } from "../links/link-records";
import { latestRevisions, noteDeletedDataset } from "../plan/plan-records";
import { commit } from "../records/commit";
import { readRecords } from "../records/read-records";
import type { DatasetRecord } from "../records/record-types";
import { sweep } from "../records/sweep";
import { buildCatalogue, findDatasetToChange, isDatasetId } from "./catalogue";
import { nameColumns } from "./name-columns";
import { nameDataset, putDataset, retireVersion } from "./publish-version";

const FORMER_NAMES_KEPT = 20;

/** Renames a dataset, corrects its currency, names its columns or states its terms. Its rows are not touched. */
export function changeDataset(
  { kind, name: ref, newName, currency, columnNames, terms }: DatasetChange,
  requestId?: string,
): Promise<void> {
  return commit((records, write) => {
    const dataset = findDatasetToChange(buildCatalogue(records), kind, ref);
    const { id, name, formerNames, version } = dataset;
    const record = {
      ...(records.get("dataset", id) as DatasetRecord),
      ...(columnNames && { columnNames: nameColumns(dataset, columnNames) }),
      ...(terms && { terms: { ...dataset.terms, ...terms } }),
    };
    if (terms && kind === "places") throw new Refusal("Only billboards are sold on terms.");
    if (newName !== undefined && newName !== name) {
      if (isDatasetId(newName)) throw new Refusal("A name cannot have the form of a dataset's id.");
      if (records.all("dataset").some((other) => other.kind === kind && other.name === newName))
        throw new Refusal(`Another dataset of ${kind} is named "${newName}".`);
      const former = [...formerNames, name].slice(-FORMER_NAMES_KEPT);
      putDataset(records, write, { ...record, name: newName, formerNames: former });
    } else if (columnNames || terms) write.put("dataset", id, record);
    const stored = records.get("version", version);
    if (stored && currency !== undefined) write.put("version", version, { ...stored, currency });
    const changed = [
      newName !== undefined && newName !== name && `its name to “${newName}”`,
      currency !== undefined && `its currency to ${currency || "none"}`,
      columnNames && "its columns' names",
      terms && "its terms",
    ].filter(Boolean);
    if (changed.length > 0) write.log(`Changed ${nameDataset(dataset)}: ${changed.join(", ")}`);
  }, requestId);
}

export async function findDatasetDependents({ kind, name }: DatasetRef): Promise<Dependents> {
  const records = await readRecords();
  const { id } = findDatasetToChange(buildCatalogue(records), kind, name);
  return {
    plans: latestRevisions(records)
      .filter(({ datasets }) => datasets.some((dataset) => dataset.id === id))
      .map((plan) => ({ id: plan.id, name: plan.name })),
    links: linksToDataset(records, id).map((link) => describeLink(records, link)),
  };
}

/** With less free, a deletion is taken to be for the sake of room. */
const LOW_DISK_BYTES = 2 ** 30;

/** Its rows stay a while for the searches under way, unless the embedded engine's disk is nearly full. */
export async function deleteDataset({ kind, name }: DatasetRef, requestId?: string): Promise<void> {
  const needsRoom = isEmbedded() && freeBytes(dataFolder()) <= LOW_DISK_BYTES;
  if (needsRoom) drawOnReserve(dataFolder());
  await commit((records, write) => {
    const catalogue = buildCatalogue(records);
    const dataset = findDatasetToChange(catalogue, kind, name);
    write.remove("dataset", dataset.id);
    write.log(`Deleted ${nameDataset(dataset)}`);
    retireVersion(records, write, dataset);
    noteDeletedDataset(records, write, dataset);
    if (needsRoom) for (const { id, version } of catalogue) if (id === dataset.id) write.remove("version", version);
    for (const link of linksToDataset(records, dataset.id)) write.remove("link", link.id);
    for (const { body, datasets } of records.all("draft"))
      if (datasets.some(({ id }) => id === dataset.id)) write.remove("draft", body);
    if (records.all("dataset").length === 1) write.put("mark", "emptied", {});
  }, requestId);
  if (needsRoom) await sweep();
}
