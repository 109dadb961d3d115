import { figuresOf, type PlanPage, type PlanSource, planBounds } from "@/lib/plan";
import { PAGE_SIZE } from "@/lib/search-request";
import { planOf } from "./saved-plans";

export async function planPage(source: PlanSource, offset: number, signal?: AbortSignal): Promise<PlanPage> {
  const { plan, request } = await planOf(source, signal);
  const { places, brands, category, radiusM, least } = request;
  const page = <Row>(rows: Row[]): Row[] => rows.slice(offset, offset + PAGE_SIZE);
  return {
    ...figuresOf(plan),
    asked: { places, brands, category, radiusM, least },
    bounds: planBounds(plan),
    billboards: page(plan.billboards),
    uncovered: page(plan.uncovered),
  };
}
