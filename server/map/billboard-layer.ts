import type { BillboardLayer, BillboardPoints, CellCounts, TileBlock } from "@/lib/map-data";
import { cellColumn, insideBounds } from "../db/columns";
import { countRows, type SelectOptions, selectOne } from "../db/select";
import { allOf, type Sql, sql } from "../db/sql";
import { matches } from "../search/matches";
import { type Scope, withinBounds } from "../search/scope";
import { cellResolution } from "./cell-resolution";

const MAX_POINTS = 30_000;
const FIRST_POINT_ZOOM = 8;

/** The matches in a block of tiles. It carries no score, so a change of weights reloads nothing. */
export async function matchLayer(scope: Scope, block: TileBlock): Promise<BillboardLayer> {
  const inView = await withinBounds(scope, block.bounds);
  return layerOf(scope, block, (columns) => matches(inView, columns));
}

/** Every billboard in a block of tiles, match or not, so that no slider reloads it. */
export function inventoryLayer(scope: Scope, block: TileBlock): Promise<BillboardLayer> {
  return layerOf(scope, block, (columns) => inventory(scope, block, columns));
}

function inventory(scope: Scope, { bounds }: TileBlock, columns: Sql): Sql {
  return sql`SELECT ${columns} FROM billboards WHERE ${allOf(scope.inventory, insideBounds(bounds))}`;
}

/** Both layers take their form from the whole inventory, so that they always agree. */
async function layerOf(scope: Scope, block: TileBlock, rows: (columns: Sql) => Sql): Promise<BillboardLayer> {
  const options: SelectOptions = { lane: "heavy", signal: scope.signal };
  const fitsAsPoints =
    block.zoom >= FIRST_POINT_ZOOM &&
    (await countRows(inventory(scope, block, sql`1`), { signal: scope.signal })) <= MAX_POINTS;
  if (fitsAsPoints) {
    const points = await selectOne<Omit<BillboardPoints, "form">>(
      sql`
        WITH arraySort(groupArray((lat, lon, reach, cost))) AS points
        SELECT points.1 AS lats, points.2 AS lons, points.3 AS reaches, points.4 AS costs
        FROM (${rows(sql`lat, lon, reach, cost`)})`,
      options,
    );
    return { form: "points", ...points };
  }
  const resolution = cellResolution(block, 3.4);
  const counts = await selectOne<Pick<CellCounts, "cells" | "counts">>(
    sql`
      SELECT groupArray(h3ToString(shown)) AS cells, groupArray(total) AS counts
      FROM (SELECT shown, count() AS total FROM (${rows(sql`${cellColumn(resolution)} AS shown`)}) GROUP BY shown)`,
    options,
  );
  return { form: "cells", resolution, ...counts };
}
