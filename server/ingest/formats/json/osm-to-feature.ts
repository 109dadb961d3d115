import { isRecord } from "../to-cell";

type Json = Record<string, unknown>;

const ELEMENT_KEYS =
  /^(type|id|lat|lon|tags|nodes|members|center|bounds|geometry|timestamp|version|changeset|user|uid)$/;

/** One of the `elements` that Overpass answers with. Those without tags are only the corners of others. */
export const isOsmElement = (record: Json): boolean =>
  (record.type === "node" || record.type === "way" || record.type === "relation") &&
  typeof record.id === "number" &&
  Object.keys(record).every((key) => ELEMENT_KEYS.test(key));

export function osmToFeature(element: Json): Json {
  return { id: `${element.type}/${element.id}`, properties: element.tags, geometry: findGeometry(element) };
}

const toPosition = (place: unknown): unknown[] => (isRecord(place) ? [place.lon, place.lat] : []);

function findGeometry(element: Json): Json | undefined {
  const { center, geometry, bounds } = element;
  if ("lat" in element || center) return { type: "Point", coordinates: toPosition(center ?? element) };
  if (Array.isArray(geometry)) return { type: "Polygon", coordinates: [geometry.map(toPosition)] };
  if (!isRecord(bounds)) return undefined;
  const diagonal = [
    [bounds.minlon, bounds.minlat],
    [bounds.maxlon, bounds.maxlat],
  ];
  return { type: "Polygon", coordinates: [diagonal] };
}
