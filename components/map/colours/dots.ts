import { computeCpm, type Values } from "@/lib/score";
import type { Face, MapSite } from "../layers/sites";
import { type Colourable, type ColourMode, readOrder } from "./colouring";

/** A site, with the billboard that gives it its colour: the best, or by CPM the cheapest. */
export interface Dot extends MapSite {
  lead: Face & Colourable;
}

/** The best come last, and so lie on top. */
export function listDots(sites: MapSite[], getScore: (values: Values) => number | null, mode: ColourMode): Dot[] {
  const order = (face: Colourable): number => readOrder(face, mode) ?? Number.MAX_VALUE;
  return sites
    .map(({ lat, lon, faces }) => {
      const lead = faces
        .map((face) => {
          const { reach, cost, vendor, format } = face;
          return { reach, cost, vendor, format, score: getScore(face), cpm: computeCpm(face) };
        })
        .reduce((best, face) => (order(face) < order(best) ? face : best));
      return { lat, lon, faces, lead };
    })
    .sort((a, b) => order(b.lead) - order(a.lead));
}
