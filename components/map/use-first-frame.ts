import { useEffect, useState } from "react";
import type { Bounds } from "@/lib/geo/bounds";
import type { MapView } from "./use-map-view";

/**
 * Fits the map to its subject once that has loaded, unless the address has a camera, and again when the subject's
 * `name` changes. Returns true from the first time on.
 */
export function useFirstFrame(
  { initial, camera }: MapView,
  subject: { bounds: Bounds | undefined } | undefined,
  name = "",
): boolean {
  const [framed, setFramed] = useState<string>();
  useEffect(() => {
    if (framed === name || !subject || !camera) return;
    if (subject.bounds && (framed !== undefined || !initial)) camera.jumpToFit(subject.bounds);
    setFramed(name);
  }, [framed, name, initial, subject, camera]);
  return !!initial || framed !== undefined;
}
