import { Refusal } from "@/lib/refusal";
import type { PlanRef } from "@/lib/saved-plan";
import { requireEveryNode } from "../clickhouse/write";
import { retireVersion } from "../datasets/publish-version";
import { giveUpExample } from "../demo/example-records";
import { mapLinkedRefs } from "../links/link-records";
import { commit, type Write } from "../records/commit";
import { handOver, holding } from "../records/jobs";
import { type Records, readRecords } from "../records/read-records";
import type { DatasetRecord, StoredRecord } from "../records/record-types";
import { sweep } from "../records/sweep";
import { prepareSearches } from "./prepare-searches";
import { readContents } from "./read-backup";
import { Renumbering } from "./renumbering";
import { storeRows } from "./store-rows";

interface Restored {
  datasets: number;
  /** They are off until someone turns them on, as any may have been revoked since the backup. */
  links: number;
}

/** Restores into a store that has no dataset but the demo. Everything appears at once, in one commit. */
export async function restore(path: string): Promise<Restored> {
  const contents = await readContents(path);
  const before = requireOnlyDemo(await readRecords());
  await requireEveryNode();
  // An earlier restore may have been killed part-way.
  await sweep();
  const renumbering = new Renumbering(contents.records);
  const restored = contents.records.map((record) => renumbering.mapRecord(record));
  return holding(renumbering.numbers, async () => {
    await storeRows(path, contents, renumbering);
    await prepareSearches(restored);
    return commit((records, write) => {
      if (requireOnlyDemo(records) !== before)
        throw new Refusal("This store's datasets changed during the restore, so nothing was restored.", "stale");
      handOver(records, write, renumbering.numbers);
      write.log("Restored a backup");
      return publish(records, write, restored);
    });
  });
}

/** Returns the demo's versions, to tell whether they change. */
function requireOnlyDemo(records: Records): string {
  const versions = records.all("dataset").map(({ version }) => version);
  if (versions.every((version) => records.get("version", version)?.synthetic)) return String(versions.sort());
  throw new Refusal(
    "This store already has imported datasets. Restore into a new folder with NEARBOARD_DATA, or a new database with CLICKHOUSE_URL.",
  );
}

function publish(records: Records, write: Write, restored: StoredRecord[]): Restored {
  const datasets = restored.flatMap(({ kind, value }) => (kind === "dataset" ? [value] : []));
  const ids = replaceDemo(records, write, datasets);
  const mapId = (id: string): string => ids.get(id) ?? id;
  const ownPlans = new Set(records.all("planRevision").map(({ id }) => id));
  const bringsDemo = restored.some(({ kind, value }) => kind === "version" && value.synthetic && !value.retired);
  const example = bringsDemo ? giveUpExample(records, write) : undefined;
  if (example) ownPlans.delete(example);
  const isLeftOut = ({ id, revision }: PlanRef): boolean =>
    ownPlans.has(id) && !records.get("planRevision", `${id}.${revision}`);
  let links = 0;
  for (const { kind, id, value } of restored) {
    if (kind === "dataset") write.put(kind, mapId(id), { ...value, id: mapId(id) });
    else if (kind === "version") write.put(kind, id, { ...value, datasetId: mapId(value.datasetId) });
    else if (kind === "planRevision") {
      if (!ownPlans.has(value.id))
        write.put(kind, id, { ...value, datasets: value.datasets.map((each) => ({ ...each, id: mapId(each.id) })) });
    } else if (records.get(kind, id)) continue;
    else if (kind === "link") {
      let { shows } = value;
      if ("question" in shows) shows = mapLinkedRefs(shows, (_, ref) => mapId(ref));
      else if (isLeftOut(shows.plan)) continue;
      write.put(kind, id, { ...value, shows, enabled: false });
      links++;
    } else if (kind !== "review" || !isLeftOut(value.plan)) write.put(kind, id, value);
  }
  return { datasets: datasets.length, links };
}

/**
 * A restored dataset replaces the store's of the same id or name, as an import would, so the store's own plans and
 * links go on working. Returns the ids that such datasets take over.
 */
function replaceDemo(records: Records, write: Write, datasets: DatasetRecord[]): Map<string, string> {
  const ids = new Map<string, string>();
  for (const own of records.all("dataset")) {
    const heir =
      datasets.find(({ id }) => id === own.id) ??
      datasets.find(({ kind, name }) => kind === own.kind && name === own.name);
    if (!heir) continue;
    if (heir.id !== own.id && records.get("dataset", heir.id))
      throw new Refusal(`This store's "${own.name}" is in the way of the backup's. Rename or delete it first.`);
    ids.set(heir.id, own.id);
    retireVersion(records, write, own);
  }
  return ids;
}
