import { RESOLUTIONS } from "@/lib/geo/ring";
import { GRID_KS, type GridSquare, type RingGrid } from "@/lib/lab";
import { cellColumn } from "../clickhouse/columns";
import { countRows, type SelectOptions, select, selectOne } from "../clickhouse/select";
import { joinSql, param, sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import {
  billboardCondition,
  circleColumns,
  eachRingCell,
  getRing,
  IN_CIRCLE,
  isTooCostly,
  onlyBillboards,
  type Scope,
  withRing,
} from "../search";

const SAMPLE = 3000;

/** Recall and waste by resolution and k. Grid distance is symmetric, so rings are drawn round sampled billboards. */
export async function ringGrid(whole: Scope, signal?: AbortSignal): Promise<RingGrid> {
  const options: SelectOptions = { lane: "heavy", signal };
  const oneIn =
    Math.ceil(
      (await countRows(sql`SELECT 1 FROM billboards WHERE ${await billboardCondition(whole)}`, options)) / SAMPLE,
    ) || 1;
  const sampled = await billboardCondition(onlyBillboards(whole, { kind: "sample", oneIn }));
  const chosen = placeCondition(whole.circles);
  const ring = getRing(withRing(whole, undefined));
  const ks = param("Array(UInt16)", GRID_KS);

  const caughtAt = RESOLUTIONS.map((_, index) => {
    const position = param("UInt8", index + 1);
    return sql`sumForEach(arrayMap(k -> hasAny(h3kRing(own[${position}], k), near[${position}]), ${ks}))`;
  });
  const [allCells, nearCells] = [
    joinSql(RESOLUTIONS.map(cellColumn), ", "),
    joinSql(
      RESOLUTIONS.map((r) => sql`groupUniqArray(p.${cellColumn(r)})`),
      ", ",
    ),
  ];
  const { matched, caught } = await selectOne<{ matched: number; caught: number[][] }>(
    sql`
      SELECT count() AS matched, [${joinSql(caughtAt, ", ")}] AS caught
      FROM (
        SELECT any(cells) AS own, [${nearCells}] AS near
        FROM (SELECT ${cellColumn(ring.resolution)} AS cell, ${circleColumns(whole.circles)}, ${allCells} FROM places WHERE ${chosen}) AS p
        JOIN (SELECT ${eachRingCell(ring)} AS cell, version, key, x, y, z, [${allCells}] AS cells FROM billboards WHERE ${sampled}) AS b USING (cell)
        WHERE ${IN_CIRCLE}
        GROUP BY version, key
      )`,
    options,
  );

  const squares: GridSquare[] = [];
  for (const [index, resolution] of RESOLUTIONS.entries()) {
    const cell = cellColumn(resolution);
    const candidates = await select<{ k: number; pairs: number }>(
      sql`
        SELECT k, sum(rows) AS pairs
        FROM (SELECT ${cell} AS cell, count() AS rows FROM places WHERE ${chosen} GROUP BY cell) AS p
        JOIN (SELECT k, arrayJoin(h3kRing(${cell}, k)) AS cell FROM billboards ARRAY JOIN ${ks} AS k WHERE ${sampled}) AS b USING (cell)
        GROUP BY k`,
      options,
    );
    for (const k of GRID_KS) {
      const found = caught[index]?.[k] ?? 0;
      squares.push({
        resolution,
        k,
        recall: matched ? found / matched : null,
        candidatesPerMatch: found ? (candidates.find((row) => row.k === k)?.pairs ?? 0) / found : null,
        isTooCostly: await isTooCostly(withRing(whole, { resolution, k }), signal),
      });
    }
  }
  return { squares, oneIn };
}
