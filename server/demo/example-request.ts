import { addDays } from "@/lib/availability";
import { type Dataset, DEMO_BRAND } from "@/lib/dataset";
import type { Filter } from "@/lib/filter";
import { type PlanRequest, planRequestSchema } from "@/lib/plan-request";
import { METRES_IN } from "@/lib/units";
import { draftPlan } from "../plan/drafts";
import { loadPlan } from "../plan/load-plan";
import { DEMO_SCALES } from "./demo-scales";

const CITY = "Los Angeles, CA";
/** It has about as many shops in the national demo as the usual brand has in the small one. */
const NATIONAL_BRAND = "Burrito Comet";
const PRIORITY_SHOPS = 5;
/** Of what covering every shop in reach would cost. */
const BUDGET_SHARE = 0.9;

const where = (column: string, operator: Filter["operator"], value: string): Filter => ({ column, operator, value });

/** A brief for the demo. A first plan with no bound on money gives a budget that binds, at any scale. */
export async function writeExampleRequest(billboards: Dataset, places: Dataset): Promise<PlanRequest> {
  const unbounded = planRequestSchema.parse({
    billboards: [billboards.name],
    places: places.name,
    brands: [places.rows > DEMO_SCALES.national.places / 2 ? NATIONAL_BRAND : DEMO_BRAND],
    placeFilters: [where("market", "=", CITY)],
    radiusM: METRES_IN.mi,
    filters: [where("format", "!=", "Indoor screen"), where("reach", ">=", "30000")],
    exclusions: [{ places: places.name, category: "School", radiusM: 500 * METRES_IN.ft }],
    start: findStart(),
    weeks: 4,
    budget: 1e7,
  });
  const { plan, covered } = await loadPlan({ draft: (await draftPlan(unbounded, undefined, "first")).draft });
  return {
    ...unbounded,
    budget: Math.round((plan.cost * BUDGET_SHARE) / 1000) * 1000,
    priority: covered.slice(0, PRIORITY_SHOPS).map(({ id }) => where("id", "=", id)),
    spendRules: [{ ...where("format", "=", "Bulletin"), bound: "min", percent: 35 }],
  };
}

/** A Monday four to five weeks from now, when most of the demo is free and some of it is not. */
function findStart(): string {
  const now = new Date();
  return addDays(now.toISOString().slice(0, 10), 28 + ((8 - now.getUTCDay()) % 7));
}
