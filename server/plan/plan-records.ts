import { type MapRef, mapPlanRefs, mapQualifiedId } from "@/lib/dataset-refs";
import type { Plan, PlanDataset, PlanRequest, SavedPlan } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import type { Records } from "../records/read-records";
import type { DraftRecord, PlanRevisionRecord } from "../records/record-types";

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

/** From the names that a plan's datasets had to those that they have now. A deleted one keeps its old name. */
export function toTodaysNames(records: Records, datasets: PlanDataset[]): MapRef {
  const today = datasets.map((dataset) => ({ ...dataset, now: records.get("dataset", dataset.id)?.name }));
  return (kind, name) => today.find((dataset) => dataset.kind === kind && dataset.name === name)?.now ?? name;
}

type IdleIds = Pick<Plan, "idlePins" | "idleBans" | "idlePrices">;

export function mapIdleIds<Figures extends IdleIds>(
  figures: Figures,
  { billboards }: PlanRequest,
  map: MapRef,
): Figures {
  const mapAll = (ids: string[]): string[] => ids.map((id) => mapQualifiedId(id, billboards, map));
  const { idlePins, idleBans, idlePrices } = figures;
  return { ...figures, idlePins: mapAll(idlePins), idleBans: mapAll(idleBans), idlePrices: mapAll(idlePrices) };
}

export function describeRevision(records: Records, { body: _body, ...saved }: PlanRevisionRecord): SavedPlan {
  const map = toTodaysNames(records, saved.datasets);
  return { ...saved, request: mapPlanRefs(saved.request, map), figures: mapIdleIds(saved.figures, saved.request, map) };
}
