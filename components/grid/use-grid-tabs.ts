import { useState } from "react";
import { counted, formatCount } from "@/lib/format";
import type { Planner } from "../plan/use-planner";

type GridTab = "billboards" | "places" | "uncovered" | "changes";

interface GridTabs {
  options: { value: GridTab; label: string }[];
  value: GridTab;
  onChange(tab: GridTab): void;
}

/** `isViewed`: the address sorts, finds or subtotals the billboards, and so asks to see them. */
export function useGridTabs({ isWanted, isAsSaved, plan: anyPlan }: Planner, isViewed: boolean): GridTabs {
  const plan = isWanted ? anyPlan : undefined;
  const { count = 0, repriced = [] } = plan?.changes ?? {};
  const changes =
    count > 0 ? counted(count, "change") : repriced.length > 0 && `${formatCount(repriced.length)} repriced`;
  const options: GridTabs["options"] = [
    { value: "billboards", label: plan ? counted(plan.billboardCount, "billboard") : "Billboards" },
    { value: "places", label: "By place" },
  ];
  if (plan) options.push({ value: "uncovered", label: `${formatCount(plan.uncoveredCount)} uncovered` });
  if (changes) options.push({ value: "changes", label: changes });
  const [chosen, onChange] = useState<GridTab | undefined>(isViewed ? "billboards" : undefined);
  // A saved revision opens on its changes. One in the making opens on the billboards, to reject or approve them.
  const wanted = chosen ?? (isAsSaved ? "changes" : "billboards");
  return { options, onChange, value: options.some(({ value }) => value === wanted) ? wanted : "billboards" };
}
