import { foldLabel } from "@/lib/fold-label";
import { type Bounds, padBounds } from "@/lib/geo/bounds";
import { automaticRing, type Ring } from "@/lib/geo/ring";
import { Refusal } from "@/lib/refusal";
import type { ValueRanges } from "@/lib/score";
import type { Question } from "@/lib/search-request";
import type { StoredDataset } from "../datasets/catalogue";
import { findDataset, pinOf, readCatalogue } from "../datasets/catalogue";
import { rowsOf } from "../datasets/rows-of";
import { valuesOf } from "../datasets/value-ranges";
import { insideBounds } from "../db/columns";
import { countRows } from "../db/select";
import { allOf, param, type Sql, sql } from "../db/sql";
import { countPlaces } from "./place-groups";
import { refuseCostlyRing } from "./ring-budget";

/** A question with its names resolved: the rows that take part, as conditions on the two tables. */
export interface Scope {
  billboardSets: StoredDataset[];
  placeSet: StoredDataset;
  /** Every billboard of the datasets. */
  inventory: Sql;
  /** Those that may match. */
  billboards: Sql;
  places: Sql;
  placeCount: number;
  currency: string;
  ranges: ValueRanges;
  radiusM: number;
  ring: Ring;
  ringIsChosen: boolean;
  signal?: AbortSignal | undefined;
}

/** Reads the catalogue once, so that every query of a search sees the same versions. */
export async function resolveScope(question: Question, signal?: AbortSignal): Promise<Scope> {
  const catalogue = await readCatalogue();
  const billboardSets = [...new Set(question.billboards)].map((name) =>
    findDataset(catalogue, "billboards", name, question.snapshot),
  );
  const placeSet = findDataset(catalogue, "places", question.places, question.snapshot);
  const misfit = billboardSets.find((dataset) => dataset.synthetic !== placeSet.synthetic);
  if (misfit) {
    throw new Refusal(
      `The synthetic demo is never mixed with imported data, so "${misfit.name}" billboards cannot be searched with "${placeSet.name}" places.`,
    );
  }
  const choice = allOf(
    question.brands.length > 0
      ? sql`brand_key IN ${param("Array(String)", question.brands.map(foldLabel))}`
      : undefined,
    question.category ? sql`category_key = ${param("String", foldLabel(question.category))}` : undefined,
  );
  const { total: placeCount, absent } = await countPlaces(placeSet, choice, question.brands.map(foldLabel));
  if (absent.length > 0 || (placeCount === 0 && question.category)) {
    throw noSuchPlaces({ ...question, brands: question.brands.filter((brand) => absent.includes(foldLabel(brand))) });
  }
  const inventory = rowsOf(billboardSets);
  const scope = {
    billboardSets,
    placeSet,
    inventory,
    billboards: inventory,
    places: allOf(rowsOf([placeSet]), choice),
    placeCount,
    ...(await valuesOf(billboardSets)),
    radiusM: question.radiusM,
    ring: question.ring ?? automaticRing(question.radiusM),
    ringIsChosen: question.ring !== undefined,
    signal,
  };
  if (scope.ringIsChosen) await refuseCostlyRing(scope);
  return scope;
}

export function snapshotOf(scope: Scope): string[] {
  return [...scope.billboardSets, scope.placeSet].map(pinOf);
}

/** The same search with a ring that misses nothing. */
export function withAutomaticRing(scope: Scope, radiusM = scope.radiusM): Scope {
  return { ...scope, radiusM, ring: automaticRing(radiusM), ringIsChosen: false };
}

export function onlyBillboards(scope: Scope, condition: Sql): Scope {
  return { ...scope, billboards: allOf(scope.billboards, condition) };
}

/** The billboards in a box, with every place that could match one. */
export async function withinBounds(scope: Scope, bounds: Bounds): Promise<Scope> {
  const places = allOf(scope.places, insideBounds(padBounds(bounds, scope.radiusM)));
  const placeCount = await countRows(sql`SELECT 1 FROM places WHERE ${places}`, { signal: scope.signal });
  return { ...onlyBillboards(scope, insideBounds(bounds)), places, placeCount };
}

function noSuchPlaces({ places, brands, category }: Question): Refusal {
  const wanted = [
    brands.length > 0 && `the brand ${brands.map((brand) => `"${brand}"`).join(" or ")}`,
    category && `the category "${category}"`,
  ];
  return new Refusal(`No place in "${places}" has ${wanted.filter(Boolean).join(" and ")}.`, "not-found");
}

export function billboardCount({ billboardSets }: Pick<Scope, "billboardSets">): number {
  return billboardSets.reduce((sum, dataset) => sum + dataset.rows, 0);
}
