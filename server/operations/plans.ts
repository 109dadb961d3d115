import type { PLAN_CONTRACTS } from "@/lib/contracts/plans";
import { planLink } from "@/lib/map-link";
import { toPresentable } from "@/lib/saved-plan";
import { listPlanLinks } from "../links/client-links";
import { draftPlan } from "../plan/drafts";
import { loadPlan } from "../plan/load-plan";
import { idReader } from "../plan/match-ids";
import { comparePlans, planChanges } from "../plan/plan-changes";
import { planPage } from "../plan/plan-page";
import { priceClauses } from "../plan/price-clauses";
import { deletePlan, findSavedPlan, listPlans, listRevisions, renamePlan, savePlan } from "../plan/saved-plans";
import { listReviews } from "../review/list-reviews";
import { reviseFromReview } from "../review/revise-from-review";
import { resolveScope } from "../search";
import type { Handlers } from "./handler";

export const PLAN_HANDLERS: Handlers<keyof typeof PLAN_CONTRACTS> = {
  async plan(request, { origin, signal }) {
    const { draft, plan } = await draftPlan(request, signal);
    return { mapUrl: origin + planLink(request), draft, ...plan };
  },
  savePlan: (input, { requestId }) => savePlan(input, requestId),
  plans: async () => ({ plans: await listPlans() }),
  presentablePlans: async () => ({ plans: (await listPlans()).map(toPresentable) }),
  async savedPlan(ref, { origin }) {
    const { figures: _figures, ...saved } = await findSavedPlan(ref);
    const { plan } = await loadPlan({ saved: saved.id, revision: saved.revision });
    return { mapUrl: origin + planLink(saved.request, saved), ...saved, ...plan };
  },
  planRevisions: async ({ id }) => ({ revisions: await listRevisions(id) }),
  planDependents: async ({ id }) => ({ links: await listPlanLinks(id) }),
  renamePlan: (input, { requestId }) => renamePlan(input, requestId),
  planReviews: async ({ id }, { origin }) => ({ reviews: await listReviews(id, origin) }),
  reviseFromReview: (input, { requestId, signal }) => reviseFromReview(input, requestId, signal),
  deletePlan: (ref, { requestId }) => deletePlan(ref, requestId).then(() => ({})),
  clausePrices: async ({ source, only }, { signal }) => ({ clauses: await priceClauses(source, only, signal) }),
  async firstPlan(request, { signal }) {
    const { draft, isFinal } = await draftPlan(request, signal, "first");
    return { draft, isFinal };
  },
  draftPlan: async (request, { signal }) => ({ draft: (await draftPlan(request, signal)).draft }),
  planPage: ({ source, offset }) => planPage(source, offset),
  matchIds: async ({ question, text }, { signal }) =>
    (await idReader(await resolveScope(question, signal), [text], signal))(text),
  planChanges: (ref, { signal }) => planChanges(ref, signal),
  comparePlans: ({ plans }) => comparePlans(plans),
};
