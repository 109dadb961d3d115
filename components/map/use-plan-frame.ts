import { useEffect, useRef } from "react";
import { areaFromMap, isInsideArea } from "@/lib/geo/area";
import { isCurrent } from "../plan/use-plan-data";
import type { Planner } from "../plan/use-planner";
import type { PlanOnMap } from "./use-campaign-layers";
import type { MapView } from "./use-map-view";

/** When a plan first shows and none of it is in view, or a saved one opens with no camera, fits the map to it. Later changes leave the camera alone. */
export function usePlanFrame(
  { camera, initial }: MapView,
  { isWanted, isShown, isAsSaved, plan }: Planner,
  onMap: PlanOnMap | undefined,
): void {
  const hasLooked = useRef(false);
  const loaded = onMap && isCurrent(onMap.query) ? onMap.query.data?.billboards : undefined;
  const bounds = isShown ? plan?.bounds : undefined;
  useEffect(() => {
    if (!isWanted) hasLooked.current = false;
    if (hasLooked.current || !camera || !loaded || !bounds) return;
    hasLooked.current = true;
    const open = areaFromMap(camera.openCorners());
    if ((isAsSaved && !initial) || !loaded.some((billboard) => isInsideArea(billboard, open))) camera.fit(bounds);
  }, [isWanted, isAsSaved, initial, camera, loaded, bounds]);
}
