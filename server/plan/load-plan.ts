import { mapPlanRefs } from "@/lib/dataset-refs";
import type { PlanSource } from "@/lib/plan";
import { readRecords } from "../records/read-records";
import { loadBody, type PlanBody } from "./plan-bodies";
import { findDraft, findRevision, mapIdleIds, toTodaysNames } from "./plan-records";

/** A plan as it was solved, whatever has happened to its datasets since, under the names that they have today. */
export async function loadPlan(source: PlanSource): Promise<PlanBody & { name: string }> {
  const records = await readRecords();
  const { name, body, datasets } =
    "draft" in source
      ? { name: "Plan", ...findDraft(records, source.draft) }
      : findRevision(records, source.saved, source.revision);
  const map = toTodaysNames(records, datasets);
  const { request, plan, ...rest } = await loadBody(body);
  if (datasets.every((dataset) => map(dataset.kind, dataset.name) === dataset.name))
    return { name, request, plan, ...rest };
  const rename = <Row extends { dataset: string }>(row: Row): Row => ({
    ...row,
    dataset: map("billboards", row.dataset),
  });
  const billboards = plan.billboards.map(({ otherOffers, ...row }) => ({
    ...rename(row),
    ...(otherOffers && { otherOffers: otherOffers.map(rename) }),
  }));
  const changes = plan.changes && {
    changes: {
      ...plan.changes,
      added: plan.changes.added.map(rename),
      dropped: plan.changes.dropped.map(rename),
      repriced: plan.changes.repriced?.map(rename),
    },
  };
  return {
    name,
    request: mapPlanRefs(request, map),
    plan: { ...mapIdleIds(plan, request, map), ...changes, billboards },
    ...rest,
  };
}
