import { contains, type LatLon, padBounds, widthDegrees } from "@/lib/geo/bounds";
import type { PlaceCluster, PlaceLayer, PlanLayer, TileBlock } from "@/lib/map-data";
import { type PlanBody, toMapPlace } from "../plan/plan-bodies";
import { MAX_PLACE_POINTS } from "./place-layer";

const CLUSTER_PIXELS = 16;
const MAX_CLUSTERS_ACROSS = 250;

/** A plan's billboards and places in a block of tiles, with no rate or vendor. */
export function planLayer(body: PlanBody, block: TileBlock): PlanLayer {
  const inView = (points: LatLon[]): LatLon[] =>
    points.filter((point) => contains(block.bounds, point)).map(({ lat, lon }) => ({ lat, lon }));
  const { billboards, uncovered } = body.plan;
  // The plan's own order follows its prices.
  const byPosition = inView(billboards).sort((a, b) => a.lat - b.lat || a.lon - b.lon);
  return { billboards: byPosition, uncovered: inView(uncovered), places: planPlaces(body, block) };
}

/** Those whose circles reach into the block. */
function planPlaces({ request, plan, covered }: PlanBody, block: TileBlock): PlaceLayer {
  const reach = padBounds(block.bounds, request.radiusM);
  const places = [...covered, ...plan.uncovered].filter((place) =>
    contains(place.radiusM ? padBounds(block.bounds, place.radiusM) : reach, place),
  );
  return places.length <= MAX_PLACE_POINTS
    ? { form: "points", places: places.map(toMapPlace) }
    : { form: "clusters", clusters: cluster(places, block) };
}

/** By squares of a grid, since H3 cells for every place would take the app a second. */
function cluster(places: LatLon[], { bounds, zoom }: TileBlock): PlaceCluster[] {
  const width = Math.max((360 * CLUSTER_PIXELS) / (512 * 2 ** zoom), widthDegrees(bounds) / MAX_CLUSTERS_ACROSS);
  const height = width * Math.cos((((bounds.north + bounds.south) / 2) * Math.PI) / 180);
  const sums = new Map<string, PlaceCluster>();
  for (const { lat, lon } of places) {
    const square = `${Math.floor(lat / height)} ${Math.floor(lon / width)}`;
    const sum = sums.get(square) ?? { lat: 0, lon: 0, count: 0 };
    sums.set(square, { lat: sum.lat + lat, lon: sum.lon + lon, count: sum.count + 1 });
  }
  const mean = (sum: number, count: number): number => Number((sum / count).toFixed(5));
  return [...sums.values()].map(({ lat, lon, count }) => ({ lat: mean(lat, count), lon: mean(lon, count), count }));
}
