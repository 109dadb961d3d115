import { useEffect, useRef } from "react";
import type { Bounds } from "@/lib/geo/bounds";
import { openingView } from "@/lib/opening-view";
import { fetchJson } from "../data/fetch-json";
import type { Answer } from "../data/use-answer";
import type { MapView } from "./use-map-view";

/** Frames the first answer, unless the URL has a camera, and the first answer after a change of datasets. */
export function useOpeningView({ initial, camera }: MapView, answer: Answer | undefined): void {
  const framed = useRef<string>(undefined);
  useEffect(() => {
    if (!answer || !camera) return;
    const datasets = JSON.stringify([answer.request.billboards[0], answer.request.places]);
    const isFramed = framed.current === undefined ? initial !== null : framed.current === datasets;
    framed.current = datasets;
    if (isFramed) return;
    const best = openingView(answer.ranking.billboards, answer.request.radiusM);
    if (best) camera.jumpTo(best);
    else fetchJson<Bounds>("/api/map/extent", answer.question).then(camera.fit, () => undefined);
  }, [answer, camera, initial]);
}
