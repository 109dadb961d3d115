import { useMemo } from "react";
import { smallestSafeK } from "@/lib/geo/ring";
import type { MapPlace, PlaceLayer } from "@/lib/map-data";
import { hasOwnRadii } from "@/lib/radius-rule";
import type { Answer } from "../data/use-answer";
import { circlesLayer } from "./layers/circles-layer";
import type { MapLayer } from "./layers/map-layer";
import { placesLayer } from "./layers/places-layer";
import { ringsLayer } from "./layers/rings-layer";
import type { Palette } from "./palette";
import type { LayerSwitches } from "./use-layer-switches";
import type { View } from "./use-map-view";

/** The places, their circles and their rings. `radiusM` is that of a place with none of its own. */
export function usePlaceLayers(
  data: PlaceLayer | undefined,
  radiusM: number | undefined,
  answer: Answer | undefined,
  view: View | undefined,
  { shows }: LayerSwitches,
  palette: Palette,
): Record<"places" | "circles" | "rings", MapLayer | undefined> {
  const { resolution, k } = answer?.ranking ?? {};
  const points = data?.form === "points" ? data.places : undefined;
  const zoom = view?.zoom ?? 0;
  const [showsRings, showsCircles] = [shows("rings") && !!data, shows("circles") && !!data];
  // A chosen ring is the same for every place.
  const variesK = !!answer && !answer.request.ring && hasOwnRadii(answer.request);
  const rings = useMemo(() => {
    if (!showsRings || !view || !resolution || k === undefined || !radiusM) return undefined;
    const getK = (place: MapPlace): number =>
      variesK ? Math.min(k, smallestSafeK(resolution, place.radiusM ?? radiusM)) : k;
    return ringsLayer(points, { resolution, k }, getK, view, palette);
  }, [showsRings, points, resolution, k, variesK, radiusM, view, palette]);
  const circles = useMemo(
    () => (showsCircles && radiusM ? circlesLayer(points, radiusM, zoom, palette) : undefined),
    [showsCircles, points, radiusM, zoom, palette],
  );
  const places = useMemo(() => data && placesLayer(data, zoom, palette), [data, zoom, palette]);
  return { places, circles, rings };
}
