import type { NearBillboard } from "@/lib/by-place";
import type { LatLon } from "@/lib/geo/bounds";
import type { Billboard } from "@/lib/search-result";
import { measureM } from "./plan-reach";

export const computeFlightCpm = (
  { reach, price }: Pick<NearBillboard, "reach" | "price">,
  weeks: number,
): number | null => (reach && price !== null ? (1000 * price) / (reach * weeks) : null);

/** Its `price` is for `weeks`. */
export function toNearBillboard(
  billboard: Billboard & Pick<NearBillboard, "price" | "number">,
  place: LatLon,
  weeks: number,
): NearBillboard {
  const { dataset, key, id, name, lat, lon, reach, price, number, format, vendor, facing } = billboard;
  return {
    ...{ dataset, key, id, name, lat, lon, reach, price, number, format, vendor, facing },
    cpm: computeFlightCpm(billboard, weeks),
    distanceM: measureM(billboard, place),
  };
}
