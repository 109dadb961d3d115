import { contains, type LatLon } from "@/lib/geo/bounds";
import type { PlanLayer, TileBlock } from "@/lib/map-data";
import type { Plan } from "@/lib/plan";

/** A plan's billboards and places in a block of tiles: bare positions, with no rate or vendor. */
export function planLayer({ billboards, uncovered }: Plan, { bounds }: TileBlock): PlanLayer {
  const inView = (points: LatLon[]): LatLon[] =>
    points.filter((point) => contains(bounds, point)).map(({ lat, lon }) => ({ lat, lon }));
  return { billboards: inView(billboards), uncovered: inView(uncovered) };
}
