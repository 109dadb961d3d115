import { formatMoney } from "@/lib/format";
import { type PlanPage, type PlanSource, planBounds, toFigures } from "@/lib/plan";
import { listClauses } from "@/lib/plan-clauses";
import { PAGE_SIZE } from "@/lib/search-request";
import { loadPlan } from "./load-plan";

export async function planPage(source: PlanSource, offset: number): Promise<PlanPage> {
  const { plan, request } = await loadPlan(source);
  const { places, brands, category, placeFilters, placeArea, radiusM, radiusRules, radiusColumn } = request;
  const { least, leastRules, start, weeks, budget, goal } = request;
  const page = <Row>(rows: Row[]): Row[] => rows.slice(offset, offset + PAGE_SIZE);
  return {
    ...toFigures(plan),
    asked: {
      ...{ places, brands, category, placeFilters, placeArea, radiusM, radiusRules, radiusColumn },
      ...{ least, leastRules, start, weeks, budget, goal },
    },
    changes: plan.changes,
    uncoveredPriority: plan.uncovered.filter(({ isPriority }) => isPriority).slice(0, PAGE_SIZE),
    clauses: listClauses(request, (amount) => formatMoney(amount, plan.currency)).map(({ label }) => label),
    bounds: planBounds(plan),
    billboards: page(plan.billboards),
    uncovered: page(plan.uncovered),
  };
}
