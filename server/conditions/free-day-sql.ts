import { param, type Sql, sql } from "../clickhouse/sql";
import type { FreeDay } from "./condition";

/** The day as 2027-03-01, or blank if the availability has none. */
export function freeDaySql({ edge, daysBefore }: FreeDay): Sql {
  const pattern = param("String", edge === "availableFrom" ? "^[0-9-]{10}" : "[0-9-]{10}$");
  const day = sql`extract(toString(availability), ${pattern})`;
  return daysBefore ? sql`ifNull(toString(toDate32OrNull(${day}) - ${param("UInt8", daysBefore)}), '')` : day;
}

export const isOpenSql = (edge: FreeDay["edge"]): Sql =>
  edge === "availableFrom" ? sql`startsWith(availability, '..')` : sql`endsWith(availability, '..')`;
