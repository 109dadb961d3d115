import { negotiatedPrice } from "@/lib/billboard-choice";
import { namePlace } from "@/lib/describe-places";
import type { MapPlace } from "@/lib/map-data";
import type { PlannedBillboard } from "@/lib/plan";
import { computeScore } from "@/lib/score";
import { getCycle } from "@/lib/terms";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { setupCentsSql } from "../conditions/price-sql";
import { describedRows, markOtherOffers, onlyBillboards, type RowRef, toRowKey, wholeInventory } from "../search";
import { type Candidate, type Loaded, toScoredCost } from "./load-candidates";
import type { Brief } from "./resolve-brief";
import { getServedPlaces } from "./solver/problem";
import type { Selection } from "./solver/selection";
import { weighGoal } from "./solver/stages";

type Described = Omit<PlannedBillboard, "price" | "score" | "isPinned" | "serves"> & RowRef & { setupCents: number };

/** Pins first, then those that serve the most places. */
export async function describeChosen(
  brief: Brief,
  { problem, candidates }: Loaded,
  selection: Selection,
  places: MapPlace[],
  signal?: AbortSignal,
): Promise<PlannedBillboard[]> {
  const { priced: scope, request, pricing } = brief;
  const chosen = new Map(Array.from(selection.chosen, (index) => [toRowKey(candidates[index] as Candidate), index]));
  if (chosen.size === 0) return [];
  const only = onlyBillboards(wholeInventory(scope), {
    kind: "rows",
    rows: Array.from(selection.chosen, (index) => candidates[index] as Candidate),
  });
  const rows = await selectFresh<Described>(
    await describedRows(only, {}, [sql`${setupCentsSql(pricing)} AS setupCents`]),
    {
      lane: "heavy",
      signal,
    },
  );
  if (rows.length !== chosen.size) throw new Error("A chosen billboard has vanished from its version.");
  const cycles = new Map(scope.billboardSets.map((dataset) => [dataset.version, getCycle(dataset)]));
  const everyPlace = weighGoal(problem, "coverage");
  const planned = rows.map(({ version, setupCents, ...row }) => {
    const index = chosen.get(toRowKey({ version, key: row.key })) as number;
    const negotiatedCost = negotiatedPrice(request.prices, row);
    const cents = problem.costs[index] as number;
    const secured = getServedPlaces(problem, index).find((place) => selection.missing[place] === 0);
    return {
      ...row,
      score: computeScore({ ...row, cost: toScoredCost(negotiatedCost ?? row.cost, brief) }, request, scope.ranges),
      negotiatedCost,
      price: cents / 100,
      mediaPrice: (cents - setupCents) / 100,
      setupPrice: setupCents / 100,
      cycle: cycles.get(version),
      isPinned: !!problem.pinned[index],
      serves: getServedPlaces(problem, index).length,
      secures: selection.loss(index, everyPlace),
      ...(secured !== undefined && { securedPlace: namePlace(places[secured] as MapPlace) }),
    };
  });
  return (await markOtherOffers(scope, planned, signal)).sort(
    (a, b) =>
      Number(b.isPinned) - Number(a.isPinned) ||
      b.serves - a.serves ||
      a.price - b.price ||
      a.id.localeCompare(b.id) ||
      a.key - b.key,
  );
}
