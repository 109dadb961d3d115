import { RESOLUTIONS } from "@/lib/geo/ring";
import { GRID_KS, type GridSquare, type RingGrid } from "@/lib/lab";
import { cellColumn } from "../clickhouse/columns";
import { countRows, type SelectOptions, select, selectOne } from "../clickhouse/select";
import { joinSql, param, sql } from "../clickhouse/sql";
import { eachRingCell, PLACE_POSITION, withinRadius } from "../search/geometry-sql";
import { isTooCostly } from "../search/ring-budget";
import { onlyBillboards, type Scope, withAutomaticRing } from "../search/scope";

const SAMPLE = 3000;

/** Recall and waste by resolution and k. Grid distance is symmetric, so rings are drawn round sampled billboards. */
export async function ringGrid(whole: Scope): Promise<RingGrid> {
  const options: SelectOptions = { lane: "heavy", signal: whole.signal };
  const oneIn =
    Math.ceil((await countRows(sql`SELECT 1 FROM billboards WHERE ${whole.billboards}`, options)) / SAMPLE) || 1;
  const scope = onlyBillboards(withAutomaticRing(whole), sql`cityHash64(key) % ${param("UInt32", oneIn)} = 0`);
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
        FROM (SELECT ${cellColumn(scope.ring.resolution)} AS cell, ${PLACE_POSITION}, ${allCells} FROM places WHERE ${scope.places}) AS p
        JOIN (SELECT ${eachRingCell(scope.ring)} AS cell, version, key, x, y, z, [${allCells}] AS cells FROM billboards WHERE ${scope.billboards}) AS b USING (cell)
        WHERE ${withinRadius(scope.radiusM)}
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
        FROM (SELECT ${cell} AS cell, count() AS rows FROM places WHERE ${scope.places} GROUP BY cell) AS p
        JOIN (SELECT k, arrayJoin(h3kRing(${cell}, k)) AS cell FROM billboards ARRAY JOIN ${ks} AS k WHERE ${scope.billboards}) AS b USING (cell)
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
        isTooCostly: await isTooCostly({ ...whole, ring: { resolution, k } }),
      });
    }
  }
  return { squares, oneIn };
}
