import type { PickingInfo } from "@deck.gl/core";
import { nameNearest } from "@/lib/describe-places";
import { counted, formatCount, formatMoney } from "@/lib/format";
import type { MapPlace, Mark, PlaceCluster } from "@/lib/map-data";
import { findNearestPlace } from "@/lib/nearest-place";
import { computeCpm } from "@/lib/score";
import type { NearestPlace } from "@/lib/search-result";
import { formatLength, type UnitSystem } from "@/lib/units";
import type { Answer } from "../data/use-answer";
import type { Dot } from "./colours/dots";
import type { CountedCell } from "./layers/cells-layer";
import type { Face, MapSite } from "./layers/sites";
import { readPicked } from "./picked";

/** The places that the map has loaded, and the radius of one with none of its own. */
interface Loaded {
  places?: MapPlace[] | undefined;
  radiusM?: number | undefined;
}

export function searchTooltip(
  info: PickingInfo,
  { request, ranking: { currency } }: Answer,
  units: UnitSystem,
  { places = [], radiusM = request.radiusM }: Loaded = {},
): string[] | undefined {
  const { layer, object } = info;
  if (!object) return undefined;
  const { mark } = readPicked(info);
  if (mark) return [`#${formatCount(mark.rank)} ${mark.name || mark.id}`, ...describe(mark, mark, currency, units)];
  switch (layer?.id) {
    case "matches":
    case "inventory": {
      const { faces, lead }: MapSite & Partial<Dot> = object;
      const face = lead ?? (faces.length === 1 ? faces[0] : undefined);
      const many = `${formatCount(faces.length)} billboards here${lead ? "; the best has" : ""}`;
      const title = faces.length > 1 ? many : "Billboard";
      return [title, ...(face ? describe(face, findNearestPlace(object, places, radiusM), currency, units) : [])];
    }
    case "planned":
      return ["In the plan", "Click for details"];
    case "match-cells":
      return [counted((object as CountedCell).count, "match", "matches"), "Click to zoom in"];
    case "inventory-cells":
      return [counted((object as CountedCell).count, "billboard"), "Click to zoom in"];
    case "places": {
      const { name, id, radiusM: ownM = radiusM }: MapPlace = object;
      return [name || "Place", `Id ${id}`, `Radius ${formatLength(ownM, units)}`];
    }
    case "place-clusters":
      return [counted((object as PlaceCluster).count, "place"), "Click to zoom in"];
    default:
      return undefined;
  }
}

/** What a client understands comes first. */
function describe(
  billboard: Face & Partial<Mark>,
  nearest: NearestPlace | undefined,
  currency: string,
  units: UnitSystem,
): string[] {
  const { reach, cost, price, cpm = computeCpm(billboard), format, vendor } = billboard;
  const listed = cost !== null && `${formatMoney(cost, currency)} for four weeks`;
  return [
    [reach !== null && `${formatCount(reach)} weekly impressions`],
    [
      price === undefined ? listed : `${formatMoney(price, currency)} in this plan`,
      cpm !== null && `${formatMoney(cpm, currency, "rate")} CPM`,
    ],
    [nearest && `${formatLength(nearest.distanceM, units)} from ${nameNearest(nearest)}`],
    [format, vendor],
  ].flatMap((parts) => parts.filter(Boolean).join(" · ") || []);
}
