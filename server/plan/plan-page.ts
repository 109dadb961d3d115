import { type PlanPage, type PlanSource, planBounds, toFigures } from "@/lib/plan";
import { PAGE_SIZE } from "@/lib/search-request";
import { loadPlan } from "./load-plan";

export async function planPage(source: PlanSource, offset: number): Promise<PlanPage> {
  const { plan, request } = await loadPlan(source);
  const { places, brands, category, placeFilters, placeArea, radiusM, radiusRules, radiusColumn, least } = request;
  const page = <Row>(rows: Row[]): Row[] => rows.slice(offset, offset + PAGE_SIZE);
  return {
    ...toFigures(plan),
    asked: { places, brands, category, placeFilters, placeArea, radiusM, radiusRules, radiusColumn, least },
    bounds: planBounds(plan),
    billboards: page(plan.billboards),
    uncovered: page(plan.uncovered),
  };
}
