import { randomUUID } from "node:crypto";
import { toFigures } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import type { ListedRevision, PlanRef, SavedPlan, SavePlanRequest } from "@/lib/saved-plan";
import { linksToPlan } from "../links/link-records";
import { commit, unlessRepeated, type Write } from "../records/commit";
import { type Records, readRecords } from "../records/read-records";
import type { PlanRevisionRecord } from "../records/record-types";
import { loadBody } from "./plan-bodies";
import { describeRevision, findDraft, findRevision, findRevisions, latestRevisions } from "./plan-records";

type AnyRevision = { id: string; revision?: number | undefined };

/** Newest first. */
export async function listPlans(): Promise<SavedPlan[]> {
  const records = await readRecords();
  return latestRevisions(records).map((revision) => describeRevision(records, revision));
}

/** Newest first. */
export async function listRevisions(id: string): Promise<ListedRevision[]> {
  const records = await readRecords();
  return findRevisions(records, id).map((revision, index, all) => ({
    ...describeRevision(records, revision),
    ...(revision.body === all[index + 1]?.body && { unchanged: true }),
  }));
}

export async function findSavedPlan({ id, revision }: AnyRevision): Promise<SavedPlan> {
  const records = await readRecords();
  return describeRevision(records, findRevision(records, id, revision));
}

/** Saves a draft or a copy, as a new plan or as the next revision of one. */
export function savePlan({ name, source, over }: SavePlanRequest, requestId?: string): Promise<PlanRef> {
  return unlessRepeated(requestId, async () => {
    const seen = await readRecords();
    const { body, datasets, revision } =
      "draft" in source
        ? { ...findDraft(seen, source.draft), revision: undefined }
        : findRevision(seen, source.saved, source.revision);
    const { request, plan } = await loadBody(body);
    return commit((records, write) => {
      // Its body is swept once nothing names it.
      if ("draft" in source) findDraft(records, source.draft);
      else if (findRevision(records, source.saved, source.revision).revision !== revision) throw newerRevision();
      if (over) requireLatest(records, over);
      const ref = { id: over?.id ?? randomUUID(), revision: (over?.revision ?? 0) + 1 };
      return putRevision(write, { ...ref, name, body, datasets, request, figures: toFigures(plan) });
    }, requestId);
  });
}

/** Whichever revision is the latest gets the name, so a rename undoes nobody's save. */
export function renamePlan({ id, name }: { id: string; name: string }, requestId?: string): Promise<PlanRef> {
  return commit((records, write) => {
    const latest = findRevision(records, id);
    return latest.name === name
      ? { id, revision: latest.revision }
      : putRevision(
          write,
          { ...latest, name, revision: latest.revision + 1 },
          `Renamed “${latest.name}”, which is now`,
        );
  }, requestId);
}

/** Its links and reviews go too, and the drafts that hold the same prices. */
export function deletePlan({ id, revision }: AnyRevision, requestId?: string): Promise<void> {
  return commit((records, write) => {
    if (revision !== undefined) requireLatest(records, { id, revision });
    write.log(`Deleted the plan “${findRevision(records, id).name}”`);
    for (const saved of findRevisions(records, id)) {
      write.remove("planRevision", `${id}.${saved.revision}`);
      if (records.get("draft", saved.body)) write.remove("draft", saved.body);
    }
    for (const link of linksToPlan(records, id)) write.remove("link", link.id);
    for (const [key, { plan }] of records.entries("review")) if (plan.id === id) write.remove("review", key);
  }, requestId);
}

const newerRevision = (): Refusal => new Refusal("Someone has saved a newer revision of this plan.", "conflict");

export function requireLatest(records: Records, { id, revision }: PlanRef): void {
  if (findRevision(records, id).revision !== revision) throw newerRevision();
}

export function putRevision(
  write: Write,
  saved: Omit<PlanRevisionRecord, "savedAt" | "savedBy">,
  action = "Saved",
): PlanRef {
  const { id, revision, name } = saved;
  write.log(`${action} the plan “${name}”, revision ${revision}`);
  write.put("planRevision", `${id}.${revision}`, { ...saved, savedAt: write.stamp.at, savedBy: write.stamp.by });
  return { id, revision };
}
