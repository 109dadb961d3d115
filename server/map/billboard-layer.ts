import type { BillboardLayer, BillboardPoints, CellCounts, TileBlock } from "@/lib/map-data";
import { cellColumn, insideBounds } from "../clickhouse/columns";
import { countRows, type SelectOptions, selectOne } from "../clickhouse/select";
import { allOf, type Sql, sql } from "../clickhouse/sql";
import { FINEST_STORED_RESOLUTION } from "../search/fill-nearest";
import { matches } from "../search/matches";
import { builtNearest, fromStore, rowsInRange } from "../search/nearest-store";
import { type Scope, withinBounds } from "../search/scope";
import { cellResolution } from "./cell-resolution";

const MAX_POINTS = 30_000;
const FIRST_POINT_ZOOM = 8;

/** The matches in a block of tiles. It carries no score, so a change of weights reloads nothing. */
export async function matchLayer(scope: Scope, block: TileBlock): Promise<BillboardLayer> {
  const resolution = await resolutionFor(scope, block);
  const nearest =
    !scope.ringIsChosen && (resolution ?? 0) <= FINEST_STORED_RESOLUTION && builtNearest(scope, "billboards");
  const stored =
    nearest &&
    (await fromStore(scope, () =>
      queryLayer(
        scope,
        resolution,
        (columns) => rowsInRange(nearest, scope.radiusM, columns, insideBounds(block.bounds)),
        nearest.isWhole,
      ),
    ));
  if (stored) return stored;
  const inView = await withinBounds(scope, block.bounds);
  return queryLayer(scope, resolution, (columns) => matches(inView, columns));
}

/** Every billboard in a block of tiles, match or not, so that no slider reloads it. */
export async function inventoryLayer(scope: Scope, block: TileBlock): Promise<BillboardLayer> {
  return queryLayer(scope, await resolutionFor(scope, block), (columns) => inventory(scope, block, columns));
}

function inventory(scope: Scope, { bounds }: TileBlock, columns: Sql): Sql {
  return sql`SELECT ${columns} FROM billboards WHERE ${allOf(scope.inventory, insideBounds(bounds))}`;
}

/** The resolution of the cells to draw, or undefined for points. It goes by the whole inventory, so that both layers agree. */
async function resolutionFor(scope: Scope, block: TileBlock): Promise<number | undefined> {
  const fitsAsPoints =
    block.zoom >= FIRST_POINT_ZOOM &&
    (await countRows(inventory(scope, block, sql`1`), { signal: scope.signal })) <= MAX_POINTS;
  return fitsAsPoints ? undefined : cellResolution(block, 3.4);
}

async function queryLayer(
  scope: Scope,
  resolution: number | undefined,
  rows: (columns: Sql) => Sql,
  isValid = sql`1`,
): Promise<BillboardLayer> {
  const options: SelectOptions = { lane: "heavy", signal: scope.signal };
  if (resolution === undefined) {
    const points = await selectOne<Omit<BillboardPoints, "form">>(
      sql`
        SELECT points.1 AS lats, points.2 AS lons, points.3 AS reaches, points.4 AS costs
        FROM (SELECT groupArray((lat, lon, reach, cost)) AS points FROM (SELECT * FROM (${rows(sql`lat, lon, reach, cost`)}) ORDER BY lat, lon))
        WHERE ${isValid}`,
      options,
    );
    return { form: "points", ...points };
  }
  const counts = await selectOne<Pick<CellCounts, "cells" | "counts">>(
    sql`
      SELECT * FROM (
        SELECT groupArray(h3ToString(shown)) AS cells, groupArray(total) AS counts
        FROM (SELECT shown, count() AS total FROM (${rows(sql`${cellColumn(resolution)} AS shown`)}) GROUP BY shown)
      ) WHERE ${isValid}`,
    options,
  );
  return { form: "cells", resolution, ...counts };
}
