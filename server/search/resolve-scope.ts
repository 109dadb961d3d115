import { getFlight } from "@/lib/flight";
import { type Bounds, padBounds } from "@/lib/geo/bounds";
import { Refusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import { countRows } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { resolveCircles } from "../conditions/resolve-circles";
import { resolveConditions } from "../conditions/resolve-conditions";
import { catalogueFor, findDataset, type StoredDataset } from "../datasets/catalogue";
import { findUncrowdedResolution } from "../datasets/cell-tree/open-tree";
import { requireAllRows } from "../datasets/require-all-rows";
import { readRangesAndCurrency } from "../datasets/value-ranges";
import { refuseCostlyRing } from "./ring-budget";
import { countBillboards, onlyPlaces, type Scope } from "./scope";

/** Reads the catalogue once, so that every query of a search sees the same versions. */
export const resolveScope = (question: Question, signal?: AbortSignal): Promise<Scope> =>
  resolveWith(readRangesAndCurrency, question, signal);

/** The same for an answer that ranks and sums nothing, whose datasets may therefore differ in currency. */
export const resolveUnpricedScope = (question: Question, signal?: AbortSignal): Promise<Scope> =>
  resolveWith(async () => ({ ranges: { reach: null, cost: null }, currency: "" }), question, signal);

async function resolveWith(
  readValues: typeof readRangesAndCurrency,
  question: Question,
  signal?: AbortSignal,
): Promise<Scope> {
  const catalogue = await catalogueFor(question.snapshot);
  const billboardSets = listBillboardSets(catalogue, question);
  const findPlaceSet = ({ places }: { places: string }): StoredDataset =>
    refuseMixing(billboardSets, findDataset(catalogue, "places", places, question.snapshot));
  await requireAllRows([...billboardSets, ...[question, ...question.exclusions].map(findPlaceSet)], signal);

  const [conditions, circles, values, uncrowdedResolution, exclusions] = await Promise.all([
    resolveConditions({ kind: "billboards", datasets: billboardSets }, question.filters, question.area, signal),
    resolveCircles(findPlaceSet(question), question, signal),
    readValues(billboardSets),
    findUncrowdedResolution(billboardSets),
    Promise.all(
      question.exclusions.map(({ brand, ...exclusion }) =>
        resolveCircles(findPlaceSet(exclusion), { ...exclusion, brands: brand ? [brand] : [] }, signal),
      ),
    ),
  ]);
  const flight = getFlight(question);
  const statesDates = billboardSets.some(({ offerFields }) => offerFields.includes("availability"));
  const billboardCount = countBillboards(billboardSets);
  const scope = {
    billboardSets,
    conditions: flight && statesDates ? [...conditions, { kind: "free" as const, ...flight }] : conditions,
    billboardCount,
    uncrowdedResolution,
    circles,
    exclusions,
    chosenRing: question.ring,
    ...values,
  };
  if (scope.chosenRing) await refuseCostlyRing(scope, signal);
  return scope;
}

export function listBillboardSets(catalogue: StoredDataset[], { billboards, snapshot }: Question): StoredDataset[] {
  const named = billboards.map((ref) => findDataset(catalogue, "billboards", ref, snapshot));
  // One dataset may be there by its name and by its id.
  return [...new Map(named.map((dataset) => [dataset.id, dataset])).values()];
}

function refuseMixing(billboardSets: StoredDataset[], placeSet: StoredDataset): StoredDataset {
  const misfit = billboardSets.find((dataset) => dataset.synthetic !== placeSet.synthetic);
  if (!misfit) return placeSet;
  throw new Refusal(
    `The synthetic demo is never mixed with imported data, so "${misfit.name}" billboards cannot be searched with "${placeSet.name}" places.`,
  );
}

/** Only the places whose circles could reach into a box. */
export async function placesNear(scope: Scope, bounds: Bounds, signal?: AbortSignal): Promise<Scope> {
  const { circles } = onlyPlaces(scope, { kind: "bounds", bounds: padBounds(bounds, scope.circles.widestM) });
  const count = await countRows(sql`SELECT 1 FROM places WHERE ${placeCondition(circles)}`, { signal });
  return { ...scope, circles: { ...circles, count } };
}
