import type { DatasetKind } from "@/lib/dataset";
import { RESOLUTIONS } from "@/lib/geo/ring";
import { cellColumn } from "../clickhouse/columns";
import { param, type Sql, sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { chooseContenders } from "./contenders";

/** Fills the small tables that searches consult before they touch a version's rows. */
export async function summarise(kind: DatasetKind, version: number): Promise<void> {
  const rows = sql`version = ${param("UInt64", version)}`;
  if (kind === "places") return countPlaceGroups(rows);
  await encloseBillboards(rows, 0);
  await chooseContenders(rows);
}

async function countPlaceGroups(rows: Sql): Promise<void> {
  await execute(sql`
    INSERT INTO place_groups
    SELECT version, 0, brand_key, category_key, anyHeavy(brand), anyHeavy(category), count()
    FROM places WHERE ${rows}
    GROUP BY version, brand_key, category_key`);
}

/** Records a sphere round each cell's `rows`. An edit's row gets spheres of its own, beside the import's. */
export async function encloseBillboards(rows: Sql, edit: number): Promise<void> {
  for (const resolution of RESOLUTIONS) await encloseAt(resolution, rows, edit);
}

/** Centres are whole metres, which Float32 holds exactly; the added centimetre covers the radius's own rounding. */
async function encloseAt(resolution: number, rows: Sql, edit: number): Promise<void> {
  await execute(sql`
    INSERT INTO billboard_cells
    SELECT version, ${param("UInt32", edit)}, ${param("UInt8", resolution)}, cell, cx, cy, cz,
      sqrt(arrayMax((x, y, z) -> pow(x - cx, 2) + pow(y - cy, 2) + pow(z - cz, 2), xs, ys, zs)) + 0.01
    FROM (
      SELECT version, ${cellColumn(resolution)} AS cell, groupArray(x) AS xs, groupArray(y) AS ys, groupArray(z) AS zs,
        round((min(x) + max(x)) / 2) AS cx, round((min(y) + max(y)) / 2) AS cy, round((min(z) + max(z)) / 2) AS cz
      FROM billboards WHERE ${rows}
      GROUP BY version, cell
    )`);
}
