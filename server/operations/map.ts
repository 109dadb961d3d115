import type { MAP_CONTRACTS } from "@/lib/contracts/map";
import { onlyUncovered } from "../coverage/uncovered-places";
import { inventoryLayer, matchLayer } from "../map/billboard-layer";
import { placeLayer } from "../map/place-layer";
import { planLayer } from "../map/plan-layer";
import { queryExtent } from "../map/query-extent";
import { siteAt } from "../map/site-at";
import { loadPlan } from "../plan/load-plan";
import { resolveScope } from "../search/resolve-scope";
import type { Handlers } from "./handler";

export const MAP_HANDLERS: Handlers<keyof typeof MAP_CONTRACTS> = {
  mapExtent: async (question, { signal }) => queryExtent(await resolveScope(question, signal)),
  mapInventory: async ({ question, block }, { signal }) => inventoryLayer(await resolveScope(question, signal), block),
  mapMatches: async ({ question, block }, { signal }) => matchLayer(await resolveScope(question, signal), block),
  mapPlaces: async ({ question, block }, { signal }) => placeLayer(await resolveScope(question, signal), block),
  mapUncovered: async ({ question, block }, { signal }) =>
    placeLayer(onlyUncovered(await resolveScope(question, signal)), block),
  mapSite: async ({ question, at }, { signal }) => siteAt(await resolveScope(question, signal), at),
  mapPlan: async ({ source, block }) => planLayer(await loadPlan(source), block),
};
