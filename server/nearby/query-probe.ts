import { boundsOfPoint, padBounds } from "@/lib/geo/bounds";
import { chordLimitM } from "@/lib/geo/chord";
import { toEcef } from "@/lib/geo/ecef";
import { float, insideBounds } from "../clickhouse/columns";
import { select } from "../clickhouse/select";
import { SMALL_QUERY } from "../clickhouse/small-query";
import { allOf, joinSql, param, type Sql, sql, trusted } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import { selectRows } from "../datasets/select-rows";
import {
  chooseAncestorRing,
  type Found,
  type FoundRow,
  foundColumns,
  LOCAL_RADIUS_M,
  listPrefixes,
  type Probe,
  prefixSql,
  type Target,
} from "./probe";

const chordFrom = ({ at }: Probe): Sql => sql`L2Distance((x, y, z), (${joinSql(toEcef(at).map(float), ", ")}))`;

/** Places are sorted by brand first, so a box skips more of them than cells do. */
const goesByCells = ({ dataset }: Target, { radiusM }: Probe): boolean =>
  dataset.kind === "billboards" && radiusM <= LOCAL_RADIUS_M;

/** The table and the condition for the rows within a probe's radius. */
export function rowsInRange(target: Target, probe: Probe): Sql {
  const { at, radiusM } = probe;
  const ring = chooseAncestorRing(radiusM);
  const condition = allOf(
    selectRows([target.dataset]),
    goesByCells(target, probe)
      ? sql`${prefixSql(ring)} IN ${param("Array(UInt64)", listPrefixes(at, ring))}`
      : insideBounds(padBounds(boundsOfPoint(at), radiusM)),
    sql`${chordFrom(probe)} <= ${float(chordLimitM(radiusM))}`,
    ...target.conditions.map(conditionSql),
  );
  return sql`${trusted(target.dataset.kind)} WHERE ${condition}`;
}

export async function queryProbe(target: Target, probe: Probe, signal?: AbortSignal): Promise<Found> {
  const found = await select<FoundRow & { matched: number }>(
    sql`
      SELECT ${chordFrom(probe)} AS chordM, ${foundColumns(target.dataset.kind)}, count() OVER () AS matched
      FROM ${rowsInRange(target, probe)} ORDER BY chordM, id, key LIMIT ${param("UInt32", Math.max(1, probe.limit))}
      ${goesByCells(target, probe) ? SMALL_QUERY : sql``}`,
    { signal },
  );
  return { matched: found[0]?.matched ?? 0, rows: found };
}
