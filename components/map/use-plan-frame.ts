import { useEffect, useRef } from "react";
import { areaFromMap, isInsideArea } from "@/lib/geo/area";
import { isCurrent } from "../plan/use-plan-data";
import type { Planner } from "../plan/use-planner";
import type { PlanOnMap } from "./use-campaign-layers";
import type { MapView } from "./use-map-view";

/** Fits the map to a plan when it first shows, unless the page opened on a camera that has some of it in view. Later changes leave the camera alone. */
export function usePlanFrame(
  { camera, initial }: MapView,
  { isWanted, isShown, plan }: Planner,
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
    if (!initial || !loaded.some((billboard) => isInsideArea(billboard, open))) camera.fit(bounds);
  }, [isWanted, initial, camera, loaded, bounds]);
}
