import type { LatLon } from "@/lib/geo/bounds";
import type { BillboardPoints, MapPlace } from "@/lib/map-data";
import { computeRadiusShares } from "@/lib/radius-shares";
import type { Values } from "@/lib/score";

/** A coordinate on the map, with the billboards that stand on it. */
export interface MapSite extends LatLon {
  faces: Values[];
}

const known = new WeakMap<BillboardPoints, MapSite[]>();

export function groupSites(points: BillboardPoints): MapSite[] {
  const sites = known.get(points) ?? group(points);
  known.set(points, sites);
  return sites;
}

function group({ lats, lons, reaches, costs }: BillboardPoints): MapSite[] {
  const sites: MapSite[] = [];
  // The server sends them in order of position, so a site's billboards are adjacent.
  lats.forEach((lat, index) => {
    const [lon, last] = [lons[index] ?? 0, sites.at(-1)];
    const face = { reach: reaches[index] ?? null, cost: costs[index] ?? null };
    if (last?.lat === lat && last.lon === lon) last.faces.push(face);
    else sites.push({ lat, lon, faces: [face] });
  });
  return sites;
}

/** The same sites, with what closeness needs to score their billboards. */
export function withRadiusShares(sites: MapSite[], places: MapPlace[], radiusM: number): MapSite[] {
  const shares = computeRadiusShares(sites, places, radiusM);
  return sites.map((site, index) => ({
    ...site,
    faces: site.faces.map((face) => ({ ...face, radiusShare: shares[index] })),
  }));
}

/** Dots grow as the map closes in, and shrink where they would hide each other. */
export function dotPixels(zoom: number, sites: number): number {
  return Math.max(1.6, Math.min(6, (zoom - 7.5) * 0.7, 230 / Math.sqrt(sites)));
}
