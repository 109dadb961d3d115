import type { ValueCount, ValuesRequest } from "@/lib/filter";
import { foldLabel } from "@/lib/fold-label";
import { boundsOfPoint, padBounds } from "@/lib/geo/bounds";
import { arcOfChordM } from "@/lib/geo/chord";
import type { NearbyPoint, NearbyRequest, NearbyResult } from "@/lib/nearby";
import { Refusal } from "@/lib/refusal";
import { insideBounds } from "../clickhouse/columns";
import { select } from "../clickhouse/select";
import { allOf, param, type Sql, sql, trusted } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import { countValues, dropColumnChoices } from "../conditions/count-values";
import type { Filtered } from "../conditions/find-column";
import { resolveConditions } from "../conditions/resolve-conditions";
import { findDataset, readCatalogue } from "../datasets/catalogue";
import { requireAllRows } from "../datasets/require-all-rows";
import { selectRows } from "../datasets/select-rows";
import { chordLimitSql, chordTo } from "../search/geometry-sql";

/** The rows within the radius of a point. They are stored in spatial order, so the box skips nearly all the rest. */
async function rowsNear({
  kind,
  name,
  at,
  radiusM,
  category,
  filters,
}: NearbyRequest): Promise<{ table: Filtered; rows: Sql }> {
  if (category && kind === "billboards")
    throw new Refusal("Billboards have no category. Filter them by format instead.");
  const table = { kind, datasets: [findDataset(await readCatalogue(), kind, name)] };
  await requireAllRows(table.datasets);
  const condition = allOf(
    selectRows(table.datasets),
    insideBounds(padBounds(boundsOfPoint(at), radiusM)),
    sql`${chordTo(at)} <= ${chordLimitSql(radiusM)}`,
    category ? sql`category_key = ${param("String", foldLabel(category))}` : undefined,
    ...(await resolveConditions(table, filters)).map(conditionSql),
  );
  return { table, rows: sql`${trusted(kind)} WHERE ${condition}` };
}

export async function nearby(request: NearbyRequest, signal?: AbortSignal): Promise<NearbyResult> {
  const { table, rows } = await rowsNear(request);
  const description =
    request.kind === "places" ? sql`concat(brand, if(brand = '' OR category = '', '', ' · '), category)` : sql`format`;
  const found = await select<Omit<NearbyPoint, "distanceM"> & { chordM: number; matched: number }>(
    sql`
      SELECT key, id, name, ${description} AS description, lat, lon,
        ${chordTo(request.at)} AS chordM, count() OVER () AS matched
      FROM ${rows} ORDER BY chordM, id, key LIMIT ${param("UInt32", Math.max(1, request.limit))}`,
    { signal },
  );
  return {
    matched: found[0]?.matched ?? 0,
    results: found
      .slice(0, request.limit)
      .map(({ chordM, matched: _matched, ...point }) => ({ ...point, distanceM: arcOfChordM(chordM) })),
    synthetic: table.datasets.some((dataset) => dataset.synthetic),
  };
}

export async function nearbyValues(
  request: NearbyRequest,
  wanted: ValuesRequest,
  signal?: AbortSignal,
): Promise<ValueCount[]> {
  const { table, rows } = await rowsNear({ ...request, filters: dropColumnChoices(wanted.column, request.filters) });
  return countValues(table, wanted, async (columns) => sql`SELECT ${columns} FROM ${rows}`, signal);
}
