import { containsBounds } from "@/lib/geo/bounds";
import { type BillboardLayer, type CellCounts, type TileBlock, VALUE_COLUMNS } from "@/lib/map-data";
import { insideBounds } from "../clickhouse/columns";
import { countRows, selectOne } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { inventoryCondition, onlyBillboards, placesNear, type Scope, selectMatchedPoints, shareJoin } from "../search";
import { queryPoints, selectMatchColumns } from "./billboard-points";
import { cellResolution } from "./cell-resolution";
import { queryExtent } from "./query-extent";

const MAX_POINTS = 30_000;
const FIRST_POINT_ZOOM = 8;

/** The matches in a block of tiles. It carries no score, so a change of weights reloads nothing. */
export async function matchLayer(
  scope: Scope,
  block: TileBlock,
  columns = VALUE_COLUMNS,
  signal?: AbortSignal,
): Promise<BillboardLayer> {
  const [inView, isPoints] = await Promise.all([
    narrowToBlock(scope, block, signal),
    fitsAsPoints(scope, block, signal),
  ]);
  return isPoints
    ? queryPoints(await selectMatchColumns(inView, block, columns), columns, signal)
    : queryCells(await selectMatchedPoints(inView, ["h3_10"]), block, signal);
}

/** Every billboard in a block of tiles, match or not, so that no slider reloads it. It has the form of the matches. */
export async function inventoryLayer(scope: Scope, block: TileBlock, signal?: AbortSignal): Promise<BillboardLayer> {
  const inView = (await showsAll(scope, block, signal)) ? undefined : insideBounds(block.bounds);
  const rows = (columns: Sql): Sql =>
    sql`SELECT ${columns} FROM billboards WHERE ${allOf(inventoryCondition(scope), inView)}`;
  return (await fitsAsPoints(scope, block, signal))
    ? queryPoints(rows(sql`lat, lon, reach, cost`), VALUE_COLUMNS, signal)
    : queryCells(rows(sql`h3_10`), block, signal);
}

/** It goes by the whole inventory, so that both layers agree. */
async function fitsAsPoints(scope: Scope, { bounds, zoom }: TileBlock, signal?: AbortSignal): Promise<boolean> {
  if (zoom < FIRST_POINT_ZOOM) return false;
  const inBlock = sql`SELECT 1 FROM billboards WHERE ${allOf(inventoryCondition(scope), insideBounds(bounds))}`;
  return scope.billboardCount <= MAX_POINTS || (await countRows(inBlock, { signal })) <= MAX_POINTS;
}

/** The join that the totals share needs all the places. Any other needs only those near the block. */
async function narrowToBlock(scope: Scope, block: TileBlock, signal?: AbortSignal): Promise<Scope> {
  const { bounds } = block;
  const [isShared, isWhole] = await Promise.all([shareJoin(scope, signal), showsAll(scope, block, signal)]);
  if (isWhole) return scope;
  return onlyBillboards(isShared ? scope : await placesNear(scope, bounds, signal), { kind: "bounds", bounds });
}

/**
 * True if the block holds all but the far outliers of the inventory. Those are then sent too, which costs less than
 * leaving them out, and every such block asks the same query.
 */
async function showsAll(scope: Scope, { bounds, zoom }: TileBlock, signal?: AbortSignal): Promise<boolean> {
  return zoom < FIRST_POINT_ZOOM && containsBounds(bounds, await queryExtent(scope, signal));
}

async function queryCells(rows: Sql, block: TileBlock, signal?: AbortSignal): Promise<CellCounts> {
  const resolution = cellResolution(block, 3.4);
  const counts = await selectOne<Pick<CellCounts, "cells" | "counts">>(
    sql`
      SELECT groupArray(h3ToString(shown)) AS cells, groupArray(total) AS counts
      FROM (SELECT h3ToParent(h3_10, ${param("UInt8", resolution)}) AS shown, count() AS total FROM (${rows}) GROUP BY shown)`,
    { lane: "heavy", signal },
  );
  return { form: "cells", resolution, ...counts };
}
