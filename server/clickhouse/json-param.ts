import { param, type Sql, sql } from "./sql";

/** A long array of numbers. As a plain parameter it is parsed, number by number, wherever the query names it. */
export function jsonParam(type: string, value: unknown[]): Sql {
  return sql`JSONExtract(${param("String", JSON.stringify(value))}, ${param("String", type)})`;
}
