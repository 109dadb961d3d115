import { useSearchParams } from "next/navigation";
import { parseAsInteger, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Dataset } from "@/lib/dataset";
import { IN_MILES, LOCAL_UNITS, SETTLE_DISTANCE } from "@/lib/first-choice";
import { PLAN_URL } from "@/lib/plan-url";
import { parseAsLength } from "@/lib/search-url";
import { useOperation } from "../data/use-operation";

/** With no defaults, so that what the address leaves out is null. */
const GIVEN = {
  radius: parseAsLength,
  units: parseAsStringLiteral(["km", "mi"] as const),
  k: parseAsInteger,
  budget: PLAN_URL.budget,
  plan: PLAN_URL.plan,
};

/**
 * Writes miles into an address that leaves the distance open, where the billboards' country uses them, so that Present
 * and links take them along. It returns true while the search should wait for that.
 */
export function useLocalUnits(billboardSet: Dataset | undefined): boolean {
  const [given, setGiven] = useQueryStates(GIVEN);
  const address = useSearchParams();
  // A bookmark that names its billboards and no radius was made at 1 km, and must give the same answer.
  const [isBookmark] = useState(address.has("billboards") && address.get("units") !== LOCAL_UNITS);
  const isOpen = !isBookmark && SETTLE_DISTANCE.every((key) => given[key] === null);
  const isUntouched = given.units === IN_MILES.units && given.radius === IN_MILES.radius && given.plan === null;
  const query = useOperation(
    "localUnits",
    billboardSet && (isOpen || isUntouched) ? { billboards: billboardSet.id } : undefined,
    { dependsOn: billboardSet?.version },
  );
  const local = query.isPlaceholderData ? undefined : query.data;

  useEffect(() => {
    if (isOpen && local === "mi") void setGiven(IN_MILES);
  }, [isOpen, local, setGiven]);

  // Miles that came with one country's billboards, such as the demo's, leave with them.
  const before = useRef(local);
  const leaveMiles = useEffectEvent(() => isUntouched && void setGiven({ units: null, radius: null }));
  useEffect(() => {
    if (before.current === "mi" && local === "km") leaveMiles();
    before.current = local ?? before.current;
  }, [local]);

  return !!billboardSet && isOpen && local !== "km" && !query.error;
}
