import { param, type Sql, sql } from "../clickhouse/sql";
import type { Pricing } from "./condition";
import { qualifiedIdSql } from "./id-sql";

const lookUp = (key: Sql, keys: Sql, values: number[]): Sql =>
  sql`nullIf(transform(${key}, ${keys}, ${param("Array(Float64)", values)}, toFloat64(-1)), -1)`;
const toCents = (amount: Sql): Sql => sql`floor(100 * ${amount} + 0.5)`;

/** The negotiated four-week price if there is one, and otherwise the listed one. */
export function rateSql({ prices, datasets }: Pricing): Sql {
  if (prices.length === 0) return sql`cost`;
  const [ids, amounts] = [
    param(
      "Array(String)",
      prices.map(({ id }) => id),
    ),
    prices.map(({ price }) => price),
  ];
  return sql`coalesce(${lookUp(qualifiedIdSql(datasets), ids, amounts)}, ${lookUp(sql`id`, ids, amounts)}, cost)`;
}

/** For the weeks that its vendor bills. Only a bonus is free. */
export function mediaCentsSql(pricing: Pricing): Sql {
  const { datasets } = pricing;
  const versions = param(
    "Array(UInt64)",
    datasets.map(({ version }) => version),
  );
  const weeks = sql`${param(
    "Array(Float64)",
    datasets.map(({ billedWeeks }) => billedWeeks),
  )}[indexOf(${versions}, version)]`;
  const rate = rateSql(pricing);
  return sql`if(${rate} = 0, 0, greatest(1, ${toCents(sql`${rate} * ${weeks} / 4`)}))`;
}

/** As its row states, or else as its dataset gives for its format. */
export function setupCentsSql({ datasets }: Pricing): Sql {
  const defaults = datasets.flatMap(({ version, setupByFormat }) =>
    setupByFormat.map(({ format, cost }) => ({ key: `${version} ${format.trim()}`, cost })),
  );
  if (defaults.length === 0) return toCents(sql`ifNull(setupCost, 0)`);
  const keys = sql`arrayMap(key -> lowerUTF8(key), ${param(
    "Array(String)",
    defaults.map(({ key }) => key),
  )})`;
  const byFormat = (format: Sql): Sql =>
    lookUp(
      sql`concat(toString(version), ' ', ${format})`,
      keys,
      defaults.map(({ cost }) => cost),
    );
  return toCents(sql`coalesce(setupCost, ${byFormat(sql`lowerUTF8(format)`)}, ${byFormat(sql`''`)}, 0)`);
}

export const centsSql = (pricing: Pricing): Sql => sql`(${mediaCentsSql(pricing)} + ${setupCentsSql(pricing)})`;

/** Weekly reach for each cent of the whole price. */
export const reachPerCentSql = (pricing: Pricing): Sql => sql`ifNull(reach, 0) / greatest(${centsSql(pricing)}, 0.5)`;
