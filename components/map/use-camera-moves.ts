import { useEffect, useEffectEvent, useRef } from "react";
import { contains, type LatLon } from "@/lib/geo/bounds";
import { zoomFor } from "@/lib/geo/mercator";
import { openingView } from "@/lib/opening-view";
import { callOperation } from "../data/call-operation";
import type { Answer } from "../data/use-answer";
import { type Focus, isSameSite } from "../search/use-focus";
import { useBrandFrame } from "./use-brand-frame";
import type { MapView } from "./use-map-view";

/**
 * Moves the map to a selected billboard, to the first answer unless the URL has a camera, and to new
 * datasets. While no listed billboard is in view, it returns a function that goes to the best of them.
 */
export function useCameraMoves(mapView: MapView, answer: Answer | undefined, focus: Focus): (() => void) | undefined {
  const { initial, camera, view } = mapView;
  useBrandFrame(mapView, answer);
  const best = (): ReturnType<typeof openingView> =>
    answer && openingView(answer.ranking.billboards, answer.request.radiusM);
  const reveal = useEffectEvent((at: LatLon) => {
    const listed = answer?.ranking.billboards.find((billboard) => isSameSite(billboard, at));
    const radiusM = listed?.nearestPlaceRadiusM ?? answer?.request.radiusM ?? 1000;
    camera?.reveal(at, Math.min(15, zoomFor(at.lat, radiusM, 110)));
  });
  useEffect(() => {
    if (focus.goal) reveal(focus.goal);
  }, [focus.goal]);

  const frame = useEffectEvent((isFirst: boolean) => {
    if (isFirst && initial) return;
    if (isFirst && focus.site) return reveal(focus.site);
    if (!isFirst) focus.select(null);
    const opening = best();
    if (opening) camera?.jumpTo(opening);
    else if (answer)
      callOperation("mapExtent", answer.question).then(
        (bounds) => camera?.fit(bounds),
        () => undefined,
      );
  });
  const datasets = answer && camera && answer.subject;
  const framed = useRef<string>(undefined);
  useEffect(() => {
    if (!datasets || datasets === framed.current) return;
    frame(framed.current === undefined);
    framed.current = datasets;
  }, [datasets]);

  const listed = answer?.ranking.billboards ?? [];
  if (!view || listed.length === 0 || listed.some((billboard) => contains(view.bounds, billboard))) return undefined;
  return () => {
    const opening = best();
    if (opening) camera?.flyTo(opening);
  };
}
