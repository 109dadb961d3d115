import { boundsOfPoint, type LatLon, padBounds } from "@/lib/geo/bounds";
import { arcOfChordM } from "@/lib/geo/chord";
import { farthestM, MAX_K, smallestSafeK } from "@/lib/geo/ring";
import { FATES, type InspectedBillboard, type Inspection, MAX_RINGS_AWAY } from "@/lib/lab";
import { Refusal } from "@/lib/refusal";
import { cellColumn, insideBounds } from "../clickhouse/columns";
import { type SelectOptions, select } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { billboardCondition, cellAt, cellSpheres, chordLimitSql, chordTo, type Scope } from "../search";
import { getProbe } from "./get-probe";

const DRAWN_PER_FATE = 2500;

/** Each cell within `k` steps of `centre`, with its own number of steps as `k`. */
function ringsRound(centre: Sql, k: number): Sql {
  return sql`SELECT arrayJoin(h3kRing(${centre}, toUInt16(number))) AS cell, min(number) AS k FROM numbers(${param("UInt32", k + 1)}) GROUP BY cell`;
}

/** The billboards that the scope's ring round one point finds, misses, or measures needlessly. */
export async function inspect(scope: Scope, at: LatLon, signal?: AbortSignal): Promise<Inspection> {
  const { ring, radiusM } = getProbe(scope);
  if (ring.k > MAX_K) throw new Refusal(`The lab draws rings up to k = ${MAX_K}.`);
  const options: SelectOptions = { lane: "heavy", signal };
  const centre = cellAt(at, ring.resolution);
  const limit = chordLimitSql(radiusM);
  const counted = Math.max(ring.k, Math.min(MAX_RINGS_AWAY, smallestSafeK(ring.resolution, radiusM)));
  const inRing = sql`cell IN (SELECT arrayJoin(h3kRing(${centre}, ${param("UInt16", ring.k)})))`;
  const isNear = allOf(
    await billboardCondition(scope),
    insideBounds(padBounds(boundsOfPoint(at), Math.max(radiusM, farthestM(ring)))),
  );
  const heldWhole = sql`cell IN (SELECT cell FROM (${cellSpheres(ring.resolution, isNear)}) WHERE ${chordTo(at)} + radius_m <= ${limit})`;

  const [cells, rows] = await Promise.all([
    select<Inspection["cells"][number]>(
      sql`SELECT h3ToString(r.cell) AS cell, k FROM (${ringsRound(centre, ring.k)}) AS r ORDER BY k`,
      options,
    ),
    select<Omit<InspectedBillboard, "distanceM"> & { chordM: number; total: number }>(
      sql`
        SELECT id, lat, lon, chordM, fate, ringsAway, count() OVER (PARTITION BY fate) AS total
        FROM (
          SELECT id, lat, lon, ${cellColumn(ring.resolution)} AS cell, ${chordTo(at)} AS chordM,
            multiIf(NOT ${inRing}, 'missed', ${heldWhole}, 'sure', chordM <= ${limit}, 'measured', 'wasted') AS fate
          FROM billboards
          WHERE ${isNear} AND (chordM <= ${limit} OR ${inRing})
        ) AS b
        LEFT JOIN (SELECT cell, toNullable(k) AS ringsAway FROM (${ringsRound(centre, counted)})) AS r USING (cell)
        ORDER BY chordM, id LIMIT ${param("UInt32", DRAWN_PER_FATE)} BY fate`,
      options,
    ),
  ]);
  const counts = Object.fromEntries(
    FATES.map((fate) => [fate, rows.find((row) => row.fate === fate)?.total ?? 0]),
  ) as Inspection["counts"];
  const billboards = rows.map(({ chordM, total: _total, ...row }) => ({ ...row, distanceM: arcOfChordM(chordM) }));
  return { at, radiusM, ring, cells, counts, billboards };
}
