import type { WHY_CONTRACTS } from "@/lib/contracts/why";
import { loadPlan } from "../plan/load-plan";
import { resolveScope } from "../search";
import { explainChoices } from "../why/explain-choices";
import { explainRank } from "../why/explain-rank";
import { listAlternatives } from "../why/list-alternatives";
import { listLeftOut } from "../why/list-left-out";
import { pageMatchedPlaces } from "../why/matched-places";
import { pagePlannedPlaces } from "../why/planned-places";
import { swapBillboard } from "../why/swap-billboard";
import type { Handlers } from "./handler";

export const WHY_HANDLERS: Handlers<keyof typeof WHY_CONTRACTS> = {
  placeRows: async ({ source, ...request }, { signal }) =>
    "search" in source
      ? pageMatchedPlaces(await resolveScope(source.search, signal), source.search, request, signal)
      : pagePlannedPlaces(await loadPlan(source.plan), request, signal),
  alternatives: (request, { signal }) => listAlternatives(request, signal),
  swap: (request, { signal }) => swapBillboard(request, signal),
  leftOut: (request, { signal }) => listLeftOut(request, signal),
  explainRank: async ({ search, billboard }, { signal }) =>
    explainRank(await resolveScope(search, signal), search, billboard, signal),
  explainChoice: async ({ plan, billboard }, { signal }) =>
    (await explainChoices(plan, [billboard], signal))(billboard),
};
