import type { PickingInfo } from "@deck.gl/core";
import { nameNearest } from "@/lib/describe-places";
import { counted, formatCount, formatMoney } from "@/lib/format";
import type { MapPlace, PlaceCluster } from "@/lib/map-data";
import { computeScore, type Values } from "@/lib/score";
import type { RankedBillboard } from "@/lib/search-result";
import { formatLength, type UnitSystem } from "@/lib/units";
import type { Answer } from "../data/use-answer";
import type { CountedCell } from "./layers/cells-layer";
import type { MapSite } from "./layers/sites";

/** `radiusM` is that of a place with none of its own. */
export function searchTooltip(
  { layer, object }: PickingInfo,
  answer: Answer,
  units: UnitSystem,
  radiusM = answer.request.radiusM,
): string[] | undefined {
  if (!object) return undefined;
  switch (layer?.id) {
    case "ranks": {
      const billboard: RankedBillboard = object;
      const distance = `${formatLength(billboard.distanceM, units)} from ${nameNearest(billboard)}`;
      return [
        `#${formatCount(billboard.rank)} ${billboard.name || billboard.id}`,
        ...valueLines(billboard, answer),
        distance,
      ];
    }
    case "matches":
    case "inventory": {
      const [face, ...more] = (object as MapSite).faces;
      const title = more.length > 0 ? `${formatCount(more.length + 1)} billboards here` : "Billboard";
      return [title, ...(face && more.length === 0 ? valueLines(face, answer) : []), "Click for details"];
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

function valueLines(values: Values, { request, ranking }: Answer): string[] {
  const { reach, cost } = values;
  const score = computeScore(values, request, ranking.ranges);
  return [
    score !== null && `Score ${score.toFixed(1)}`,
    reach !== null && `${formatCount(reach)} per week`,
    cost !== null && `${formatMoney(cost, ranking.currency)} for four weeks`,
  ].filter((line) => line !== false);
}
