import { buildPitch, type Pitch } from "@/lib/pitch";
import type { PlanPage } from "@/lib/plan";
import type { UnitSystem } from "@/lib/units";
import type { Search } from "../search/use-search";

export type ShownPitch = Pitch & { isBehind: boolean; isSynthetic: boolean };

export function pitchPlan(plan: PlanPage, units: UnitSystem, isBehind: boolean): ShownPitch {
  return { ...buildPitch(plan.asked, plan, units), isBehind, isSynthetic: plan.synthetic };
}

/** Undefined until its numbers are known. */
export function pitchSearch({ answer, totals, url, isStale }: Search): ShownPitch | undefined {
  if (!answer || !totals.data) return undefined;
  const { places, synthetic } = answer.ranking;
  return {
    ...buildPitch(answer.request, { ...totals.data, places }, url.units),
    isBehind: isStale || totals.isPlaceholderData,
    isSynthetic: synthetic,
  };
}
