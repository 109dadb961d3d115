import type { ClickHouseClient } from "@clickhouse/client";
import { negotiatedPrice } from "@/lib/billboard-choice";
import { foldLabel } from "@/lib/fold-label";
import type { MapPlace } from "@/lib/map-data";
import type { Plan } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import type { PlanRevisionRecord } from "../../../records/record-types";
import { sendQuery } from "../../send";
import { allOf, param, render, sql } from "../../sql";
import { FIRST_EDIT_KEY, type OldEdit } from "./old-store";
import { listOldEdits } from "./settle-edits";

interface Source {
  client: ClickHouseClient;
  edits: OldEdit[];
  /** The number under which an old version's rows lie, if they may still be stored. */
  locate(version: number): number | undefined;
}

/** Makes a plan's body from the old column `plan`, which did not list the places that it covers. */
export async function convertPlanBody(
  json: string,
  { request, figures }: PlanRevisionRecord,
  source: Source,
): Promise<{ request: PlanRequest; plan: Plan; covered: MapPlace[] }> {
  const old: Plan = JSON.parse(json);
  const { idleBans, idlePrices, exact } = figures;
  const billboards = old.idleBans
    ? old.billboards
    : old.billboards.map((row) => ({ ...row, negotiatedCost: negotiatedPrice(request.prices, row) }));
  const plan = { ...old, idleBans, idlePrices, exact, billboards };
  return { request, plan, covered: (await readCovered(request, plan, source)) ?? listNearestPlaces(plan) };
}

/** From the very rows that the plan was solved on. No other import can be shown to hold the same places. */
async function readCovered(
  { billboards, brands, category }: PlanRequest,
  plan: Plan,
  { client, edits, locate }: Source,
): Promise<MapPlace[] | undefined> {
  const [version = 0, revision] = plan.snapshot[new Set(billboards).size]?.split(".").map(Number) ?? [];
  const stored = locate(version);
  const applied = listOldEdits(edits, version).slice(0, revision);
  if (stored === undefined || applied.length !== revision) return undefined;

  const [added, removed] = [applied.map(({ id }) => id), applied.flatMap(({ removes }) => removes ?? [])];
  const chosen = allOf(
    sql`version = ${param("UInt64", stored)}`,
    sql`key < ${param("UInt32", FIRST_EDIT_KEY)} OR key IN ${param("Array(UInt32)", added)}`,
    sql`key NOT IN ${param("Array(UInt32)", removed)}`,
    brands.length > 0 ? sql`brand_key IN ${param("Array(String)", brands.map(foldLabel))}` : undefined,
    category ? sql`category_key = ${param("String", foldLabel(category))}` : undefined,
  );
  const query = sql`
    SELECT key, id, label AS name, lat, lon
    FROM (SELECT key, id, multiIf(name != '', name, brand != '', brand, category) AS label, lat, lon FROM places WHERE ${chosen})
    ORDER BY id, key`;
  const places = await (await sendQuery(client, render(query), "JSONEachRow")).json<MapPlace>();
  const uncovered = new Set(plan.uncovered.map(({ key }) => key));
  const covered = places.filter(({ key }) => !uncovered.has(key));
  return places.length === plan.places && covered.length === plan.placesCovered ? covered : undefined;
}

/** The covered places that the plan itself names. Their keys are lost, so they get some that no row has. */
function listNearestPlaces({ billboards, uncovered }: Plan): MapPlace[] {
  const identify = ({ id, lat, lon }: Omit<MapPlace, "key">): string => JSON.stringify([id, lat, lon]);
  const nearest = billboards.map((row) => ({
    id: row.nearestPlaceId,
    name: row.nearestPlaceName,
    ...row.nearestPlaceAt,
  }));
  const places = new Map(nearest.map((place) => [identify(place), place]));
  // A place can have a billboard and still be short of the least that the plan asked for.
  for (const place of uncovered) places.delete(identify(place));
  return [...places.values()].map((place, index) => ({ key: FIRST_EDIT_KEY - 1 - index, ...place }));
}
