import {
  FEW_BILLBOARDS,
  MANY_BILLBOARDS,
  PLACES_PAGE,
  type PlaceRow,
  type PlaceRows,
  type PlaceRowsRequest,
} from "@/lib/by-place";
import { listSoughtWords } from "@/lib/grid";
import type { PlannedBillboard } from "@/lib/plan";
import { select } from "../clickhouse/select";
import { allOf, sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import type { PlanBody } from "../plan/plan-bodies";
import { toNearBillboard } from "./near-billboard";
import { findOwnScope } from "./open-plan";
import { placeContainsSql } from "./place-text-sql";
import { findReach, type PlanPlace } from "./plan-reach";

/** A page of a plan's places, each with its nearest billboards. */
export async function pagePlannedPlaces(
  body: PlanBody,
  { find, offset, onlyUncovered, place: only }: Omit<PlaceRowsRequest, "source">,
  signal?: AbortSignal,
): Promise<PlaceRows> {
  const reach = findReach(body);
  const isFound = await matchPlaces(body, listSoughtWords(find), signal);
  const places = reach.places.filter(
    (place) => (only ?? place.key) === place.key && (!onlyUncovered || place.cause) && isFound(place),
  );
  const toRow = (place: PlanPlace): PlaceRow => {
    const near = reach.findBillboards(place).map((index) => {
      const billboard = { ...(body.plan.billboards[index] as PlannedBillboard), number: index + 1 };
      return toNearBillboard(billboard, place, body.request.weeks);
    });
    near.sort((a, b) => a.distanceM - b.distanceM);
    const billboards = near.slice(0, only === undefined ? FEW_BILLBOARDS : MANY_BILLBOARDS.plan);
    return { ...place, count: near.length, billboards };
  };
  return { total: places.length, offset, rows: places.slice(offset, offset + PLACES_PAGE).map(toRow) };
}

/** By a place's own text, or by the id or name of one of its billboards. */
async function matchPlaces(
  body: PlanBody,
  words: string[],
  signal?: AbortSignal,
): Promise<(place: PlanPlace) => boolean> {
  if (words.length === 0) return () => true;
  const hasWords = ({ id, name }: Record<"id" | "name", string>): boolean =>
    words.every((word) => `${id} ${name}`.toLowerCase().includes(word));
  // A plan keeps only the ids and names of its places.
  const scope = await findOwnScope(body, signal);
  const condition = scope && allOf(placeCondition(scope.circles), placeContainsSql(words));
  const rows = condition
    ? await select<{ key: number }>(sql`SELECT key FROM places WHERE ${condition}`, { lane: "list", signal })
    : [];
  const keys = new Set(rows.map(({ key }) => key));
  for (const billboard of body.plan.billboards.filter(hasWords))
    for (const { key } of findReach(body).findPlaces(billboard)) keys.add(key);
  return (place) => keys.has(place.key) || hasWords(place);
}
