import { areaFromBounds } from "@/lib/geo/area";
import { boundsOfRanges, type LatLon, padBounds } from "@/lib/geo/bounds";
import { Refusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import { selectOne } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { billboardCondition, resolveScope } from "../search";

type Ranges = Record<"lats" | "lons" | "eastward", [number, number]> & { count: number };

/** A box round every billboard that passes the filters, wide enough to hold each place that one of them could cover. */
export async function queryBillboardArea(question: Question, signal?: AbortSignal): Promise<LatLon[]> {
  const scope = await resolveScope({ ...question, placeArea: undefined, exclusions: [], ring: undefined }, signal);
  const { count, lats, lons, eastward } = await selectOne<Ranges>(
    sql`
      SELECT count() AS count, [min(lat), max(lat)] AS lats, [min(lon), max(lon)] AS lons,
        [min(if(lon < 0, lon + 360, lon) AS turned), max(turned)] AS eastward
      FROM billboards WHERE ${await billboardCondition(scope)}`,
    { lane: "heavy", signal },
  );
  if (count === 0) throw new Refusal("No billboard passes the filters, so there is no area round them.");
  return areaFromBounds(padBounds(boundsOfRanges(lats, lons, eastward), scope.circles.widestM));
}
