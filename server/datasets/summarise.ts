import type { DatasetKind } from "@/lib/dataset-kind";
import { param, type Sql, sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { prepareTree } from "./cell-tree/open-tree";
import { chooseContenders } from "./contenders";

/** Fills the tables that searches consult before they touch a version's rows. */
export async function summarise(kind: DatasetKind, version: number, importedRows: number): Promise<void> {
  const rows = sql`version = ${param("UInt64", version)}`;
  if (kind === "places") return countPlaceGroups(rows);
  await prepareTree({ version, importedRows });
  await chooseContenders(rows);
}

async function countPlaceGroups(rows: Sql): Promise<void> {
  await execute(sql`
    INSERT INTO place_groups
    SELECT version, 0, brand_key, category_key, anyHeavy(brand), anyHeavy(category), count()
    FROM places WHERE ${rows}
    GROUP BY version, brand_key, category_key`);
}
