import type { PickingInfo } from "@deck.gl/core";
import { type LatLon, roundedPoint } from "@/lib/geo/bounds";
import type { MapPlace } from "@/lib/map-data";
import type { PlacedMark } from "./layers/marks-layer";

const MARK_LAYERS = ["marks", "front-marks"];
const SITE_LAYERS = [...MARK_LAYERS, "planned", "matches", "inventory"];
const GROUP_LAYERS = ["match-cells", "inventory-cells", "place-clusters"];

/** What is under the pointer. */
export interface Picked {
  /** Its longitude runs on past ±180, as the map's do. */
  at: LatLon;
  /** The same to about 10 cm, within ±180. */
  point: LatLon;
  site: LatLon | undefined;
  mark: PlacedMark | undefined;
  place: MapPlace | undefined;
  isGroup: boolean;
}

export function readPicked({ layer, object, coordinate }: PickingInfo): Picked {
  const [lon = 0, lat = 0] = coordinate ?? [];
  const id = layer?.id ?? "";
  return {
    at: { lat, lon },
    point: roundedPoint({ lat, lon }),
    site: SITE_LAYERS.includes(id) ? object : undefined,
    mark: MARK_LAYERS.includes(id) ? object : undefined,
    place: id === "places" ? object : undefined,
    isGroup: GROUP_LAYERS.includes(id),
  };
}
