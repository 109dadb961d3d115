import { automaticRing, type Ring } from "@/lib/geo/ring";
import type { Scope } from "../search";

/** A probe is no place, so no rule or column applies to it: its circle has the search's own radius. */
export function getProbe({ circles: { radiusM }, chosenRing }: Scope): { radiusM: number; ring: Ring } {
  return { radiusM, ring: chosenRing ?? automaticRing(radiusM) };
}
