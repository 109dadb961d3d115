// Which of a plan's billboards are in range of which of its places. It needs no dataset, so it holds for a saved plan.

import { gridDisk, gridDistance, latLngToCell } from "h3-js";
import type { UncoveredPlace } from "@/lib/coverage";
import { namePlace } from "@/lib/describe-places";
import { type LatLon, METRES_PER_DEGREE } from "@/lib/geo/bounds";
import { arcOfChordM, chordLimitM } from "@/lib/geo/chord";
import { toEcef } from "@/lib/geo/ecef";
import type { Ring } from "@/lib/geo/ring";
import type { MapPlace } from "@/lib/map-data";
import type { PlaceNames } from "@/lib/why";
import type { PlanBody } from "../plan/plan-bodies";

const NAMES_LISTED = 3;

export type PlanPlace = MapPlace & Partial<UncoveredPlace>;

export interface PlanReach {
  /** In order of id, as people count. */
  places: PlanPlace[];
  findPlaces(billboard: LatLon): PlanPlace[];
  /** Indexes into the plan's billboards. */
  findBillboards(place: PlanPlace): number[];
}

type Located<Point> = { point: Point; lat: number; xyz: [number, number, number]; index: number };

function measureChordM([x, y, z]: Located<never>["xyz"], other: Located<never>["xyz"]): number {
  return Math.sqrt((x - other[0]) ** 2 + (y - other[1]) ** 2 + (z - other[2]) ** 2);
}

export const measureM = (a: LatLon, b: LatLon): number => arcOfChordM(measureChordM(toEcef(a), toEcef(b)));

/** Gives a function that lists the points within some metres of a latitude. */
function sortByLatitude<Point extends LatLon>(points: Point[]): (lat: number, metres: number) => Located<Point>[] {
  const sorted = points.map((point, index) => ({ point, index, lat: point.lat, xyz: toEcef(point) }));
  sorted.sort((a, b) => a.lat - b.lat);
  const countBelow = (lat: number): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle] as Located<Point>).lat < lat) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return (lat, metres) =>
    sorted.slice(countBelow(lat - metres / METRES_PER_DEGREE), countBelow(lat + metres / METRES_PER_DEGREE));
}

function isInRing({ resolution, k }: Ring, place: LatLon, billboard: LatLon): boolean {
  const [centre = "", cell = ""] = [place, billboard].map(({ lat, lon }) => latLngToCell(lat, lon, resolution));
  try {
    return gridDistance(centre, cell) <= k;
  } catch {
    // H3 gives no distance across a pentagon.
    return gridDisk(centre, k).includes(cell);
  }
}

const collator = new Intl.Collator("en", { numeric: true });
/** By the list of covered places, which a body keeps through renames. */
const known = new WeakMap<MapPlace[], PlanReach>();

export function findReach({ plan, covered, request }: PlanBody): PlanReach {
  const cached = known.get(covered);
  if (cached) return cached;
  const places: PlanPlace[] = [...covered, ...plan.uncovered];
  places.sort((a, b) => collator.compare(a.id, b.id) || a.key - b.key);
  const getRadiusM = (place: PlanPlace): number => place.radiusM ?? request.radiusM;
  const widestM = places.reduce((widest, place) => Math.max(widest, getRadiusM(place)), 0);
  const [placesNear, billboardsNear] = [sortByLatitude(places), sortByLatitude(plan.billboards)];
  const ring = plan.exact ? undefined : request.ring;
  const serves = (billboard: LatLon, place: PlanPlace, chordM: number): boolean =>
    chordM <= getRadiusM(place) + 1 &&
    chordM <= chordLimitM(getRadiusM(place)) &&
    (!ring || isInRing(ring, place, billboard));
  const reach: PlanReach = {
    places,
    findPlaces(billboard) {
      const at = toEcef(billboard);
      return placesNear(billboard.lat, widestM)
        .filter(({ point, xyz }) => serves(billboard, point, measureChordM(at, xyz)))
        .sort((a, b) => a.index - b.index)
        .map(({ point }) => point);
    },
    findBillboards(place) {
      const at = toEcef(place);
      return billboardsNear(place.lat, getRadiusM(place))
        .filter(({ point, xyz }) => serves(point, place, measureChordM(at, xyz)))
        .map(({ index }) => index)
        .sort((a, b) => a - b);
    },
  };
  known.set(covered, reach);
  return reach;
}

export const namePlaces = (places: MapPlace[]): PlaceNames => ({
  count: places.length,
  names: places.slice(0, NAMES_LISTED).map(namePlace),
});
