import { unwrapOutline } from "@/lib/geo/area";
import { type LatLon, normaliseBounds } from "@/lib/geo/bounds";
import { FOUND_FIELDS, toWordPattern } from "@/lib/grid";
import { float, insideBounds } from "../clickhouse/columns";
import { jsonParam } from "../clickhouse/json-param";
import { allOf, joinSql, param, type Sql, sql, trusted } from "../clickhouse/sql";
import { textSql, withoutTimeSql, writtenNumberSql } from "./column-sql";
import type { Condition } from "./condition";
import { isOpenSql } from "./free-day-sql";
import { qualifiedIdSql } from "./id-sql";
import { reachPerCentSql } from "./price-sql";

const texts = (values: string[]): Sql => param("Array(String)", values);

const compare = (left: Sql, operator: ">=" | "<=" | "=", right: Sql): Sql =>
  sql`ifNull(${left} ${trusted(operator)} ${right}, 0)`;

/** The test over a row of `billboards` or `places`. It is never NULL, and needs no brackets round it. */
export const conditionSql = (condition: Condition): Sql => sql`(${bareSql(condition)})`;

function bareSql(condition: Condition): Sql {
  switch (condition.kind) {
    case "bounds":
      return insideBounds(condition.bounds);
    case "area":
      return insideArea(condition.corners);
    case "not":
      return sql`NOT ${conditionSql(condition.condition)}`;
    case "any":
      return condition.conditions.length > 0 ? joinSql(condition.conditions.map(conditionSql), " OR ") : sql`0`;
    case "all":
      return allOf(...condition.conditions.map(bareSql));
    case "versions":
      return sql`version IN ${param("Array(UInt64)", condition.versions)}`;
    case "text":
      return isAmong(textSql(condition.column), condition.values);
    case "number":
      return compare(trusted(condition.field), condition.operator, float(condition.value));
    case "written-number": {
      const { column, decimalComma, operator, value } = condition;
      return compare(writtenNumberSql(textSql(column), decimalComma), operator, float(value));
    }
    case "written-date": {
      const { column, cells } = condition;
      return cells.length > 0
        ? sql`${withoutTimeSql(textSql(column))} IN ${jsonParam("Array(String)", cells)}`
        : sql`0`;
    }
    case "open-ended":
      return isOpenSql(condition.edge);
    case "known":
      return sql`${trusted(condition.field)} IS NOT NULL`;
    case "group":
      return allOf(
        condition.brandKeys.length > 0 ? sql`brand_key IN ${texts(condition.brandKeys)}` : undefined,
        condition.categoryKeys && sql`category_key IN ${texts(condition.categoryKeys)}`,
      );
    case "equals":
      return sql`${trusted(condition.field)} = ${param("String", condition.value)}`;
    case "contains":
      return allOf(...condition.words.map((word) => containsWord(word, condition.words)));
    case "ids": {
      const ids = texts(condition.ids);
      return condition.ids.length > 0 ? sql`id IN ${ids} OR ${qualifiedIdSql(condition.datasets)} IN ${ids}` : sql`0`;
    }
    case "free":
      return isFree(param("String", condition.from), param("String", condition.to));
    case "reach-per-price":
      return compare(reachPerCentSql(condition.pricing), ">=", float(condition.least));
    case "sample":
      return sql`cityHash64(key) % ${param("UInt32", condition.oneIn)} = 0`;
    case "rows": {
      const rows = `[${condition.rows.map(({ version, key }) => `(${version},${key})`)}]`;
      return condition.rows.length > 0 ? sql`(version, key) IN ${param("Array(Tuple(UInt64, UInt32))", rows)}` : sql`0`;
    }
  }
}

/** With IN, a LowCardinality column is tested by its dictionary. Where it will do, `lower` is the quicker. */
function isAmong(text: Sql, values: string[]): Sql {
  const lower = values.every((value) => /^\p{ASCII}*$/u.test(value)) ? sql`lower` : sql`lowerUTF8`;
  const listed = values.map((value) => sql`${lower}(${param("String", value)})`);
  return sql`${lower}(${text}) IN (${joinSql(listed, ", ")})`;
}

/** Whether a text has one of the `words` that were typed. */
export function hasWordSql(text: Sql, word: string, words: string[]): Sql {
  const pattern = toWordPattern(word, words);
  if (pattern) return sql`match(lower(${text}), ${param("String", pattern)})`;
  const find = /^\p{ASCII}*$/u.test(word) ? sql`positionCaseInsensitive` : sql`positionCaseInsensitiveUTF8`;
  return sql`${find}(${text}, ${param("String", word)}) > 0`;
}

function containsWord(word: string, words: string[]): Sql {
  const inExtra = sql`arrayExists(cell -> ${hasWordSql(sql`cell`, word, words)}, mapValues(extra))`;
  return joinSql([...FOUND_FIELDS.map((field) => hasWordSql(trusted(field), word, words)), inExtra], " OR ");
}

/** Days sort as text, and ".." before any of them. Stored ranges never touch, so one must hold the whole flight. */
function isFree(from: Sql, to: Sql): Sql {
  const ends = sql`splitByChar('/', dates)`;
  const holds = sql`${ends}[1] <= ${from} AND (${ends}[2] = '..' OR ${ends}[2] >= ${to})`;
  return sql`availability = '' OR arrayExists(dates -> ${holds}, splitByString(', ', availability))`;
}

function insideArea(area: LatLon[]): Sql {
  const corners = unwrapOutline(area);
  const [lats, lons] = [corners.map(({ lat }) => lat), corners.map(({ lon }) => lon)];
  const box = { west: Math.min(...lons), east: Math.max(...lons), south: Math.min(...lats), north: Math.max(...lats) };
  const outline = param("Array(Tuple(Float64, Float64))", `[${corners.map(({ lat, lon }) => `(${lon},${lat})`)}]`);
  const lon = sql`lon + 360 * ceil((${float(box.west)} - lon) / 360)`;
  return sql`${insideBounds(normaliseBounds(box))} AND pointInPolygon((${lon}, lat), ${outline})`;
}
