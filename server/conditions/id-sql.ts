import { param, type Sql, sql } from "../clickhouse/sql";
import type { NamedVersion } from "./condition";

/** The name of a row's dataset. */
export function datasetNameSql(datasets: NamedVersion[]): Sql {
  const [names, versions] = [datasets.map(({ name }) => name), datasets.map(({ version }) => version)];
  return sql`${param("Array(String)", names)}[indexOf(${param("Array(UInt64)", versions)}, version)]`;
}

export const qualifiedIdSql = (datasets: NamedVersion[]): Sql => sql`concat(${datasetNameSql(datasets)}, '/', id)`;

/** The negotiated four-week price if there is one, and otherwise the listed one. */
export function priceSql(prices: { id: string; price: number }[], datasets: NamedVersion[]): Sql {
  if (prices.length === 0) return sql`cost`;
  const [ids, amounts] = [prices.map(({ id }) => id), prices.map(({ price }) => price)];
  const priceUnder = (id: Sql): Sql =>
    sql`nullIf(transform(${id}, ${param("Array(String)", ids)}, ${param("Array(Float64)", amounts)}, toFloat64(0)), 0)`;
  return sql`coalesce(${priceUnder(qualifiedIdSql(datasets))}, ${priceUnder(sql`id`)}, cost)`;
}
