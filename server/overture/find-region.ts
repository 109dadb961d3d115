import { aggregateFeature, borders, feature, iso1A2Codes } from "@rapideditor/country-coder";
import { type Bounds, boundsOfPoints, contains, type LatLon, overlaps, padBounds } from "@/lib/geo/bounds";
import type { OvertureQuery } from "@/lib/overture";
import { Refusal } from "@/lib/refusal";

/** The outlines are rough. */
const BORDER_MARGIN_M = 20_000;

export interface Region {
  /** False if nothing within these bounds can belong to it. */
  meets(bounds: Bounds): boolean;
  /** `country` is that of the place's address, if it has one. */
  holds(position: LatLon, country: string | undefined): boolean;
}

export function findRegion({ country, bbox }: Pick<OvertureQuery, "country" | "bbox">): Region {
  if (!country === !bbox) throw new Refusal("Name either a country or a box.");
  if (bbox) return { meets: (bounds) => overlaps(bbox, bounds), holds: (position) => contains(bbox, position) };
  const code = feature(country ?? "")?.properties.iso1A2;
  const outline = code && aggregateFeature(code);
  if (!outline) throw new Refusal(`No country has the code "${country}". Give two letters, such as US or GB.`);
  const boxes = outline.geometry.coordinates.map(([ring = []]) =>
    padBounds(boundsOfPoints(ring.map(([lon = 0, lat = 0]) => ({ lat, lon }))), BORDER_MARGIN_M),
  );
  // A territory's places may carry its own code or its country's.
  const isPart = (other: string): boolean => other === code || feature(other)?.properties.country === code;
  const sovereign = feature(code)?.properties.country;
  const isPartByCode = new Map<string, boolean>();
  return {
    meets: (bounds) => boxes.some((box) => overlaps(box, bounds)),
    holds(position, stated) {
      if (!boxes.some((box) => contains(box, position))) return false;
      if (!stated || stated === sovereign) return iso1A2Codes([position.lon, position.lat]).includes(code);
      if (!isPartByCode.has(stated)) isPartByCode.set(stated, isPart(stated));
      return !!isPartByCode.get(stated);
    },
  };
}

/** Those with a code of ISO 3166, by name. */
export function listCountries(): { code: string; name: string }[] {
  const names = new Intl.DisplayNames("en", { type: "region" });
  return borders.features
    .flatMap(({ properties: { iso1A2: code, isoStatus } }) =>
      code && isoStatus !== "excRes" ? { code, name: names.of(code) ?? code } : [],
    )
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
}
