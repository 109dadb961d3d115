import { useEffect, useEffectEvent, useRef } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import { zoomFor } from "@/lib/geo/mercator";
import { callOperation } from "../data/call-operation";
import type { MapView } from "../map/use-map-view";
import type { Search } from "../search/use-search";
import type { Lab } from "./use-lab";

/**
 * Opens on the probe in the address, or else on the place nearest the best billboard, and goes there again
 * whenever other data is chosen or imported. Returns the function that moves the probe and the map together.
 */
export function useProbeMoves(search: Search, lab: Lab, { camera, initial }: MapView): (at: LatLon) => void {
  const { answer, searched, isStale } = search;

  function go({ lat, lon }: LatLon): void {
    lab.change({ probe: { lat, lon } });
    camera?.flyTo({ lat, lon, zoom: zoomFor(lat, search.url.radius, Math.min(170, innerWidth / 4)) });
  }

  const open = useEffectEvent((isFirst: boolean) => {
    if (isFirst && lab.probe) return initial ? undefined : go(lab.probe);
    const best = answer?.ranking.billboards[0]?.nearestPlaceAt;
    if (best) return go(best);
    lab.change({ probe: null });
    if (answer && !(isFirst && initial))
      callOperation("mapExtent", answer.question).then(
        (bounds) => camera?.fit(bounds),
        () => undefined,
      );
  });
  // Versions, since an import under the same name can lie in another city.
  const data =
    camera && answer && !isStale
      ? searched
          .map(({ version }) => version)
          .sort()
          .join()
      : "";
  const opened = useRef("");
  useEffect(() => {
    if (!data || data === opened.current) return;
    open(!opened.current);
    opened.current = data;
  }, [data]);
  return go;
}
