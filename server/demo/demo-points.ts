import { param, type Sql, sql, trusted } from "../clickhouse/sql";

/** One insert's worth of points, all in one state. */
export interface DemoBatch {
  version: number;
  statesTable: Sql;
  state: string;
  /** The key of the batch's first row, counted from 0 over the whole dataset. */
  first: number;
  count: number;
  total: number;
  /** As 2027-03-01. */
  today: string;
}

/** Uniform in (0, 1), and the same for the same seed and purpose on every run. */
export function uniform(seed: Sql, purpose: string): Sql {
  return sql`((cityHash64(${seed}, ${param("String", purpose)}) % 1000000007 + 0.5) / 1000000007)`;
}

/** A standard normal, by the Box–Muller transform. */
export function normal(seed: Sql, purpose: string): Sql {
  return sql`(sqrt(-2 * log(${uniform(seed, purpose)})) * cos(2 * pi() * ${uniform(seed, `${purpose} angle`)}))`;
}

export function pick(values: string[], fraction: Sql): Sql {
  return sql`${param("Array(String)", values)}[toUInt32(${fraction} * ${param("UInt32", values.length)}) + 1]`;
}

/**
 * Rows of `key`, `site`, `lat`, `lon`, `market` and `busyness`. A point lies near one of its city's
 * hubs, or loose in the city, or out in the country, and is drawn again if that is not dry land.
 * With `facesShareSites`, about a third of the points share their coordinate with another.
 */
export function demoPoints(batch: DemoBatch, facesShareSites: boolean): Sql {
  const ofState = (column: string): Sql =>
    sql`(SELECT any(${trusted(column)}) FROM ${batch.statesTable} WHERE code = ${param("String", batch.state)})`;
  const [site, hub] = [sql`site`, sql`hub`];
  const first = param("UInt64", batch.first);
  const count = param("UInt64", batch.count);
  const draw = facesShareSites ? sql`if(intDiv(number, 2) % 3 = 0, intDiv(number, 2) * 2, number)` : sql`number`;
  return sql`
    SELECT toUInt32(${first} + rowNumberInAllBlocks()) AS key, site, lat, lon, market, busyness
    FROM (
      WITH
        assumeNotNull(${ofState("slots")}) AS slots,
        cityHash64(${draw}, ${first}, ${param("UInt64", batch.total)}) AS site,
        slots[site % length(slots) + 1] AS city,
        ${ofState("populations")}[city] AS population,
        ${ofState("lats")}[city] AS city_lat,
        ${ofState("lons")}[city] AS city_lon,
        40 * pow(population, 0.33) AS city_m,
        cityHash64(city_lat, city_lon, toUInt32(pow(${uniform(site, "hub")}, 1.5) * (2 + sqrt(population) / 12))) AS hub,
        city_m * exp(0.5 * ${normal(hub, "remoteness")}) AS hub_m,
        ${uniform(site, "setting")} AS setting,
        multiIf(setting < 0.06, 22000, setting < 0.45, 0.45 * city_m, 150 + 0.035 * city_m) AS scatter_m,
        hub_m * ${normal(hub, "north")} + scatter_m * ${normal(site, "north")} AS north_m,
        hub_m * ${normal(hub, "east")} + scatter_m * ${normal(site, "east")} AS east_m
      SELECT site,
        round(city_lat + north_m / 111000, 6) AS lat,
        round(city_lon + east_m / 111000 / cos(radians(city_lat)), 6) AS lon,
        ${ofState("names")}[city] AS market,
        pow(population / 150000, 0.16) * (0.6 + 0.9 * exp(-hypot(north_m, east_m) / city_m)) AS busyness
      FROM numbers(${count} * 20 + 1000)
      WHERE pointInPolygon((lon, lat), ${ofState("land")})
      LIMIT ${count}
    )`;
}

/** One thread keeps the rows in order, so that a seed always gives the same data. */
export const DEMO_SETTINGS = sql`SETTINGS max_threads = 1, validate_polygons = 0`;

export function streetCorner(seed: Sql): Sql {
  const streets =
    "Alder Birch Canal Cedar Depot Elm Ferry Foundry Garden Harbor Juniper Lake Maple Market Mill Orchard Park Prospect Quarry River Summit Union Walnut Willow";
  return sql`concat(
    toString(cityHash64(${seed}, 'house') % 980 + 10), ' ',
    ${pick(streets.split(" "), uniform(seed, "street"))}, ' ',
    ${pick(["St", "St", "Ave", "Ave", "Blvd", "Rd"], uniform(seed, "way"))})`;
}
