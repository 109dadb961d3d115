import { param, type Sql, sql } from "../clickhouse/sql";
import type { NamedVersion } from "./condition";

/** The name of a row's dataset. */
export function datasetNameSql(datasets: NamedVersion[]): Sql {
  const [names, versions] = [datasets.map(({ name }) => name), datasets.map(({ version }) => version)];
  return sql`${param("Array(String)", names)}[indexOf(${param("Array(UInt64)", versions)}, version)]`;
}

export const qualifiedIdSql = (datasets: NamedVersion[]): Sql => sql`concat(${datasetNameSql(datasets)}, '/', id)`;
