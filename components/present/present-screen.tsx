"use client";

import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { PLAN_URL } from "@/lib/plan-url";
import { PresentPlan } from "./present-plan";
import { PresentSearch } from "./present-search";

/**
 * For a meeting: the headline, the map and the curve, with no engineering control and no rate.
 * `hidden` is the query that its address stands for.
 */
export function PresentScreen({ hidden }: { hidden: string }): ReactNode {
  const [{ plan: id, revision }] = useQueryStates(PLAN_URL);
  return id !== null && revision !== null ? (
    <PresentPlan saved={{ id, revision }} hidden={hidden} />
  ) : (
    <PresentSearch hidden={hidden} />
  );
}
