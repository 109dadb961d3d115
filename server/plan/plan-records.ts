import { type MapRef, mapPlanRefs, mapQualifiedId } from "@/lib/dataset-refs";
import type { Plan } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import { Refusal } from "@/lib/refusal";
import type { PlanDataset, SavedPlan } from "@/lib/saved-plan";
import type { Write } from "../records/commit";
import type { Records } from "../records/read-records";
import type { DatasetRecord, DraftRecord, PlanRevisionRecord } from "../records/record-types";

/** Newest first. */
export function findRevisions(records: Records, id: string): [PlanRevisionRecord, ...PlanRevisionRecord[]] {
  const [latest, ...earlier] = records
    .all("planRevision")
    .filter((revision) => revision.id === id)
    .sort((a, b) => b.revision - a.revision);
  if (!latest) throw new Refusal("This plan has been deleted.", "not-found");
  return [latest, ...earlier];
}

/** By default the latest. */
export function findRevision(records: Records, id: string, revision?: number): PlanRevisionRecord {
  const all = findRevisions(records, id);
  const found = revision === undefined ? all[0] : all.find((each) => each.revision === revision);
  if (!found) throw new Refusal(`This plan has no revision ${revision}.`, "not-found");
  return found;
}

/** One for each plan, newest first. */
export function latestRevisions(records: Records): PlanRevisionRecord[] {
  const oldestFirst = records.all("planRevision").sort((a, b) => a.revision - b.revision);
  return [...new Map(oldestFirst.map((revision) => [revision.id, revision])).values()].sort(
    (a, b) => Date.parse(b.savedAt) - Date.parse(a.savedAt) || a.id.localeCompare(b.id),
  );
}

export function findDraft(records: Records, draft: string): DraftRecord {
  const found = records.get("draft", draft);
  if (!found) throw new Refusal("This plan was not saved, and is no longer kept. Solve it again.", "stale");
  return found;
}

/** From the names that a plan's datasets had to those that they have now. A deleted one keeps its last. */
export function toTodaysNames(records: Records, datasets: PlanDataset[]): MapRef {
  const today = datasets.map((dataset) => ({
    ...dataset,
    now: records.get("dataset", dataset.id)?.name ?? dataset.deletedAs,
  }));
  return (kind, name) => today.find((dataset) => dataset.kind === kind && dataset.name === name)?.now ?? name;
}

type IdleIds = Pick<Plan, "idlePins" | "idleBans" | "idlePrices" | "lookAlikes">;

export function mapIdleIds<Figures extends IdleIds>(
  figures: Figures,
  { billboards }: PlanRequest,
  map: MapRef,
): Figures {
  const mapAll = (ids: string[]): string[] => ids.map((id) => mapQualifiedId(id, billboards, map));
  const { idlePins, idleBans, idlePrices, lookAlikes } = figures;
  return {
    ...figures,
    ...(lookAlikes && { lookAlikes: lookAlikes.map(mapAll) }),
    idlePins: mapAll(idlePins),
    idleBans: mapAll(idleBans),
    idlePrices: mapAll(idlePrices),
  };
}

export function describeRevision(records: Records, { body: _body, ...saved }: PlanRevisionRecord): SavedPlan {
  const map = toTodaysNames(records, saved.datasets);
  return { ...saved, request: mapPlanRefs(saved.request, map), figures: mapIdleIds(saved.figures, saved.request, map) };
}

/** The name that a plan was saved under may be another dataset's by now, so the plan must not fall back on it. */
export function noteDeletedDataset(records: Records, write: Write, { id, name }: DatasetRecord): void {
  for (const [key, saved] of records.entries("planRevision")) {
    const datasets = saved.datasets.map((each) => (each.id === id ? { ...each, deletedAs: name } : each));
    if (saved.datasets.some((each) => each.id === id)) write.put("planRevision", key, { ...saved, datasets });
  }
}
