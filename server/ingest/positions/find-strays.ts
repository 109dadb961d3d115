import type { LatLon } from "@/lib/geo/bounds";
import { findSquare, measureGapKm, measureNearestKm, type Patch } from "./square-counts";

export const CORRECTIONS = {
  "the longitude's sign changed": ({ lat, lon }) => ({ lat, lon: -lon }),
  "the latitude's sign changed": ({ lat, lon }) => ({ lat: -lat, lon }),
  "both signs changed": ({ lat, lon }) => ({ lat: -lat, lon: -lon }),
  "the two swapped": ({ lat, lon }) => ({ lat: lon, lon: lat }),
} satisfies Record<string, (position: LatLon) => LatLon>;
export type Correction = keyof typeof CORRECTIONS;

/** By square degree, the correction that brings its rows among the others. */
export type Strays = Record<number, Correction>;

/** Nearer than this, a row may well lie across Greenwich or the equator from the rest. */
const FAR_KM = 250;
/** As near as this to another row is among the others, however close together those are. */
const AMONG_KM = 50;
/** A correction must bring a row this many times nearer. */
const LEAST_GAIN = 20;
/** More rows than this in one square are a town's worth, and chance must be ruled out more firmly. */
const LONE_ROWS = 3;
const MAX_STRAYS = 200;
const MAX_SEARCHES = 500;

export function correctPatch({ rows, south, north, west, east }: Patch, correction: Correction): Patch {
  const [a, b] = [
    CORRECTIONS[correction]({ lat: south, lon: west }),
    CORRECTIONS[correction]({ lat: north, lon: east }),
  ];
  const [lats, lons] = [[a.lat, b.lat] as const, [a.lon, b.lon] as const];
  return { rows, south: Math.min(...lats), north: Math.max(...lats), west: Math.min(...lons), east: Math.max(...lons) };
}

const isOnEarth = ({ south, north }: Patch): boolean => south >= -90 && north <= 90;
const locate = ({ south, west }: Patch): number => findSquare(south, west);
const countRows = (patches: Patch[]): number => patches.reduce((sum, { rows }) => sum + rows, 0);

/** The few rows far from all others, and those beyond ±90, whose mirror or swap lies among the others. */
export function findStrays(patches: Patch[]): Strays {
  const valid = patches.filter(isOnEarth);
  if (valid.length === 0) return {};
  const { body, outermost, radiusKm } = splitOutermost(valid);
  const [farKm, amongKm] = [Math.max(FAR_KM, radiusKm / 2), Math.max(AMONG_KM, radiusKm / 2)];
  const far = outermost.filter((patch) => body.every((other) => measureGapKm(patch, other) >= farKm));
  const near = valid.filter((patch) => !far.includes(patch));

  const suspects = far.flatMap((patch) => {
    const [best] = (Object.keys(CORRECTIONS) as Correction[])
      .map((correction) => ({ correction, moved: correctPatch(patch, correction) }))
      .filter(({ moved }) => isOnEarth(moved))
      .map(({ correction, moved }) => ({ patch, correction, gapKm: measureNearestKm(moved, near) }))
      .sort((a, b) => a.gapKm - b.gapKm);
    return best && best.gapKm <= (patch.rows > LONE_ROWS ? AMONG_KM : amongKm) ? [best] : [];
  });
  // A far row that has true rows for neighbours is no stray.
  const others = valid.filter((patch) => !suspects.some((suspect) => suspect.patch === patch));
  const strays: Strays = {};
  for (const { patch, correction, gapKm } of suspects)
    if (measureNearestKm(patch, others) >= Math.max(FAR_KM, LEAST_GAIN * gapKm)) strays[locate(patch)] = correction;

  const occupied = new Set(others.map(locate));
  let searches = 0;
  for (const patch of patches.filter((each) => !isOnEarth(each))) {
    const swapped = correctPatch(patch, "the two swapped");
    if (occupied.has(locate(swapped)) || (searches++ < MAX_SEARCHES && measureNearestKm(swapped, others) <= amongKm))
      strays[locate(patch)] = "the two swapped";
  }
  return strays;
}

/** Sets apart the very few rows that lie farthest from the middle. The radius holds the rest. */
function splitOutermost(patches: Patch[]): { body: Patch[]; outermost: Patch[]; radiusKm: number } {
  const total = countRows(patches);
  const findMedian = (side: "south" | "west"): number => {
    let rows = 0;
    for (const patch of patches.toSorted((a, b) => a[side] - b[side])) {
      rows += patch.rows;
      if (rows > total / 2) return patch[side];
    }
    return 0;
  };
  const [south, west] = [findMedian("south"), findMedian("west")];
  const middle = { south, north: south, west, east: west };
  const ranked = patches.map((patch) => ({ patch, km: measureGapKm(patch, middle) })).sort((a, b) => b.km - a.km);
  let few = total < 3 ? 0 : Math.min(Math.ceil(total / 4), Math.max(10, total / 100), MAX_STRAYS);
  const cut = ranked.findIndex(({ patch }) => {
    few -= patch.rows;
    return few < 0;
  });
  const byDistance = ranked.map(({ patch }) => patch);
  return { body: byDistance.slice(cut), outermost: byDistance.slice(0, cut), radiusKm: ranked[cut]?.km ?? 0 };
}
