import type { GRID_CONTRACTS } from "@/lib/contracts/grid";
import { GRID_PAGE, MAX_SELECTED, type SelectedBillboard, TOO_MANY_SELECTED } from "@/lib/grid";
import { Refusal } from "@/lib/refusal";
import { pageMatches, selectFromMatches, subtotalMatches } from "../grid/match-grid";
import { listPlanRows, sortPlanRows, subtotalPlanRows } from "../grid/plan-grid";
import { resolveScope } from "../search";
import type { Handlers } from "./handler";

export const GRID_HANDLERS: Handlers<keyof typeof GRID_CONTRACTS> = {
  async gridPage({ source, ...request }, { signal }) {
    if ("search" in source)
      return pageMatches(await resolveScope(source.search, signal), source.search, request, signal);
    const { sort, offset } = request;
    return sortPlanRows(await listPlanRows(source.plan, request), sort).slice(offset, offset + GRID_PAGE);
  },
  async gridSubtotals({ source, ...request }, { signal }) {
    if ("search" in source) return subtotalMatches(await resolveScope(source.search, signal), request, signal);
    return subtotalPlanRows(await listPlanRows(source.plan, request), request.by);
  },
  async gridSelection({ source, ...request }, { signal }) {
    const { sort, offset, count } = request;
    const rows: SelectedBillboard[] =
      "search" in source
        ? await selectFromMatches(await resolveScope(source.search, signal), source.search, request, signal)
        : sortPlanRows(await listPlanRows(source.plan, request), sort).slice(offset, count && offset + count);
    if (rows.length > MAX_SELECTED) throw new Refusal(TOO_MANY_SELECTED);
    return rows.map(({ dataset, key, id, lat, lon, cost, reach }) => ({ dataset, key, id, lat, lon, cost, reach }));
  },
};
