import { selectFresh } from "@/server/clickhouse/select";
import { allOf, sql, trusted } from "@/server/clickhouse/sql";
import { conditionSql } from "@/server/conditions/condition-sql";
import { resolveConditions } from "@/server/conditions/resolve-conditions";
import { findDataset, readCatalogue } from "@/server/datasets/catalogue";
import { selectRows } from "@/server/datasets/select-rows";

export async function readDatasets(kind, ...names) {
  const catalogue = await readCatalogue();
  return names.map((name) => findDataset(catalogue, kind, name));
}

/** The ids of the rows that pass the filters, in order. */
export async function findIds(datasets, filters) {
  const [{ kind }] = datasets;
  const conditions = await resolveConditions({ kind, datasets }, filters);
  const where = allOf(selectRows(datasets), ...conditions.map(conditionSql));
  return (await selectFresh(sql`SELECT id FROM ${trusted(kind)} WHERE ${where} ORDER BY id`)).map(({ id }) => id);
}
