import type { LatLon } from "@/lib/geo/bounds";
import type { BillboardPoints, MapPlace, MatchText } from "@/lib/map-data";
import { computeRadiusShares } from "@/lib/radius-shares";
import type { Values } from "@/lib/score";

/** One billboard. It has a text only if that was asked for. */
export type Face = Values & Partial<Record<MatchText, string | undefined>>;

/** A coordinate on the map, with the billboards that stand on it. */
export interface MapSite extends LatLon {
  faces: Face[];
}

const known = new WeakMap<BillboardPoints, MapSite[]>();

export function groupSites(points: BillboardPoints): MapSite[] {
  const sites = known.get(points) ?? group(points);
  known.set(points, sites);
  return sites;
}

function group({ lats, lons, reaches, costs, shares, texts }: BillboardPoints): MapSite[] {
  const read = (text: MatchText, index: number): string | undefined =>
    texts?.[text]?.labels[texts[text].codes[index] ?? -1];
  const sites: MapSite[] = [];
  // The server sends them in order of position, so a site's billboards are adjacent.
  lats.forEach((lat, index) => {
    const [lon, last] = [lons[index] ?? 0, sites.at(-1)];
    const face = {
      reach: reaches[index] ?? null,
      cost: costs[index] ?? null,
      radiusShare: shares?.[index],
      vendor: read("vendor", index),
      format: read("format", index),
      facing: read("facing", index),
    };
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
  return Math.max(1.8, Math.min(6, (zoom - 7) * 0.75, 230 / Math.sqrt(sites)));
}
