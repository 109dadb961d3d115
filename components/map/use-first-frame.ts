import { useEffect, useState } from "react";
import type { Bounds } from "@/lib/geo/bounds";
import type { MapView } from "./use-map-view";

/** Fits the map to its subject once that has loaded, unless the address has a camera. Returns true from then on. */
export function useFirstFrame(
  { initial, camera }: MapView,
  subject: { bounds: Bounds | undefined } | undefined,
): boolean {
  const [isFramed, setIsFramed] = useState(!!initial);
  useEffect(() => {
    if (isFramed || !subject || !camera) return;
    if (subject.bounds) camera.jumpToFit(subject.bounds);
    setIsFramed(true);
  }, [isFramed, subject, camera]);
  return isFramed;
}
