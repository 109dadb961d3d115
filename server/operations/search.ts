import type { SEARCH_CONTRACTS } from "@/lib/contracts/search";
import { coverageLink, searchLink } from "@/lib/map-link";
import { countFormats, countPlaceValues } from "../conditions/count-values";
import { suggestPlaceGroups } from "../conditions/suggest-groups";
import { coverage } from "../coverage/coverage";
import { coverageCurve } from "../coverage/coverage-curve";
import { excludedPage } from "../coverage/excluded-billboards";
import { queryBreakdown } from "../coverage/query-breakdown";
import { uncoveredPage } from "../coverage/uncovered-places";
import { nearby, nearbyValues } from "../nearby/nearby";
import { matchValues, queryRanking, queryTotals, resolveScope, search } from "../search";
import type { Handlers } from "./handler";

export const SEARCH_HANDLERS: Handlers<keyof typeof SEARCH_CONTRACTS> = {
  search: async (request, { origin, signal }) => ({
    mapUrl: origin + searchLink(request),
    ...(await search(request, signal)),
  }),
  nearby: (request, { signal }) => nearby(request, signal),
  coverage: async (request, { origin, signal }) => ({
    mapUrl: origin + coverageLink(request),
    ...(await coverage(request, signal)),
  }),
  brands: async (request, { signal }) => ({ groups: await suggestPlaceGroups(request, signal) }),
  rank: async (request, { signal }) => queryRanking(await resolveScope(request, signal), request, { signal }),
  totals: async (question, { signal }) => queryTotals(await resolveScope(question, signal), { signal }),
  matchValues: ({ of, ...wanted }, { signal }) => matchValues(of, wanted, signal),
  placeValues: ({ of, ...wanted }, { signal }) => countPlaceValues(of, wanted, signal),
  datasetFormats: ({ billboards }, { signal }) => countFormats(billboards, signal),
  nearbyValues: ({ of, ...wanted }, { signal }) => nearbyValues(of, wanted, signal),
  coverageCurve: async (question, { signal }) => coverageCurve(await resolveScope(question, signal), signal),
  coverageBreakdown: async (question, { signal }) => queryBreakdown(await resolveScope(question, signal), signal),
  uncoveredPlaces: async ({ question, offset }, { signal }) =>
    uncoveredPage(await resolveScope(question, signal), { offset }, signal),
  excludedBillboards: async ({ question, offset }, { signal }) =>
    excludedPage(await resolveScope(question, signal), offset, signal),
};
