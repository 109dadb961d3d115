import { planRequestSchema } from "@/lib/plan-request";
import { addPoint, changePoint, removePoint } from "@/server/datasets/edit-point";
import { createLink } from "@/server/links/client-links";
import { draftPlan } from "@/server/plan/drafts";
import { savePlan } from "@/server/plan/saved-plans";

export const makePlan = async (request) => (await draftPlan(request)).plan;

export async function solveAndSave(name, request, over = undefined) {
  const { draft } = await draftPlan(planRequestSchema.parse(request));
  return savePlan({ name, source: { draft }, over });
}

/** With no `key` the point is added, with no `point` the row is removed, and with both it is replaced. */
export const editPoint = (edit) => (edit.key === undefined ? addPoint : edit.point ? changePoint : removePoint)(edit);

export async function makeLink(shows, label = "For a client") {
  const { id, path } = await createLink({ label, shows, units: "km" });
  return { id, token: path.split("/").at(-1) };
}
