import { type MapRef, useMap } from "@vis.gl/react-maplibre";
import { useEffect, useEffectEvent } from "react";
import type { MapView } from "./use-map-view";

interface ViewReporterProps {
  mapView: MapView;
  onContextRestored(): void;
}

/**
 * Starts the view, and keeps it up to date. A child of the map is mounted once the map exists, so this
 * waits for no event that might have passed already, and for no basemap that might never come.
 */
export function ViewReporter({ mapView, onContextRestored }: ViewReporterProps): null {
  const map = useMap().current;
  const { padding } = mapView;
  const settle = useEffectEvent((settled: MapRef, hasMoved: boolean) => mapView.onSettled(settled, hasMoved));
  const remove = useEffectEvent(() => mapView.onRemoved());
  const restore = useEffectEvent(onContextRestored);

  // This comes first, so that the padding set at the start is not reported as a move.
  useEffect(() => void map?.setPadding(padding), [map, padding]);

  useEffect(() => {
    if (!map) return;
    map.getMap().touchZoomRotate.disableRotation();
    map.getMap().keyboard.disableRotation();
    const subscriptions = [map.on("moveend", () => settle(map, true)), map.on("webglcontextrestored", () => restore())];
    settle(map, false);
    return () => {
      for (const subscription of subscriptions) subscription.unsubscribe();
      remove();
    };
  }, [map]);
  return null;
}
