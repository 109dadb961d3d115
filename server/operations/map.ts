import type { MAP_CONTRACTS } from "@/lib/contracts/map";
import { summarisePlan } from "../links/link-content";
import { queryBillboardArea } from "../map/billboard-area";
import { inventoryLayer, matchLayer } from "../map/billboard-layer";
import { placeLayer, uncoveredLayer } from "../map/place-layer";
import { planLayer } from "../map/plan-layer";
import { listPlanMarks } from "../map/plan-marks";
import { queryExtent, queryPlaceExtent } from "../map/query-extent";
import { loadPlan } from "../plan/load-plan";
import { resolveScope } from "../search";
import { openSite } from "../why/open-site";
import type { Handlers } from "./handler";

export const MAP_HANDLERS: Handlers<keyof typeof MAP_CONTRACTS> = {
  mapExtent: async (question, { signal }) => queryExtent(await resolveScope(question, signal), signal),
  mapPlaceExtent: async ({ isWhole, ...question }, { signal }) => ({
    bounds: await queryPlaceExtent(await resolveScope(question, signal), signal, isWhole),
  }),
  billboardArea: (question, { signal }) => queryBillboardArea(question, signal),
  mapInventory: async ({ question, block }, { signal }) =>
    inventoryLayer(await resolveScope(question, signal), block, signal),
  mapMatches: async ({ question, block, columns }, { signal }) =>
    matchLayer(await resolveScope(question, signal), block, columns, signal),
  mapPlaces: async ({ question, block }, { signal }) => placeLayer(await resolveScope(question, signal), block, signal),
  mapUncovered: async ({ question, block }, { signal }) =>
    uncoveredLayer(await resolveScope(question, signal), block, signal),
  mapSite: (request, { signal }) => openSite(request, signal),
  mapPlan: async ({ source, block }) => planLayer(await loadPlan(source), block),
  async planSummary({ source, units }) {
    const { request, plan } = await loadPlan(source);
    return summarisePlan(request, plan, units);
  },
  mapPlanMarks: async ({ source, block }) => ({ marks: listPlanMarks(await loadPlan(source), block) }),
};
