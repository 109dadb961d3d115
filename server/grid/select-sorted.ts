import { isAmountField } from "@/lib/fields";
import type { GridSort } from "@/lib/grid";
import type { Weights } from "@/lib/score";
import { joinSql, param, type Sql, sql, trusted } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { textSql, writtenNumberSql } from "../conditions/column-sql";
import { datasetNameSql } from "../conditions/id-sql";
import { getColumnType } from "../conditions/written-column";
import {
  buildSortKey,
  NEAREST_CHORD,
  NEAREST_PLACE,
  PLACE_NAME,
  type Scope,
  selectMatchedPoints,
  selectMatches,
  selectNearest,
} from "../search";

/** The columns that no score or plan is needed for. */
export type SortColumn = Exclude<
  GridSort["column"],
  "rank" | "score" | "price" | "impressions" | "serves" | "isPinned"
>;

const POINT = ["version", "key", "reach", "cost"] as const;
const POINT_COLUMNS = trusted(POINT.join(", "));

/** A query for the `ScoredPoint` of each match, in order. Equal values go by reach and cost, as the ranking does. */
export async function selectSorted(
  scope: Scope,
  weights: Weights,
  column: SortColumn,
  isDescending: boolean,
): Promise<Sql> {
  const direction = isDescending ? sql`DESC` : sql`ASC`;
  const byNumber = (value: Sql): Sql => sql`${value} ${direction} NULLS LAST`;
  // As people read: "b2" comes before "B10", and "É" beside "E".
  const byText = (text: Sql): Sql => sql`${text} = '', toString(${text}) ${direction} COLLATE 'en-u-kn-true'`;
  const sort = (rows: Sql, order: Sql): Sql => sql`
    SELECT ${POINT_COLUMNS} FROM (${rows})
    ORDER BY ${order}, ${buildSortKey({ ...weights, closenessWeight: 0 }, scope.ranges).penalty()}, version, key`;

  if (typeof column === "object") {
    const text = textSql(column);
    const rows = await selectMatches(
      scope,
      sql`${POINT_COLUMNS}, ${text} AS text, ${readValue(scope, column)} AS value`,
    );
    return sort(rows, sql`${byNumber(sql`value`)}, ${byText(sql`text`)}`);
  }
  switch (column) {
    case "distanceM":
      return sort(await selectNearest(scope, [...POINT]), byNumber(NEAREST_CHORD));
    case "nearestPlaceName": {
      const rows = sql`
        SELECT * FROM (${await selectNearest(scope, [...POINT])}) AS found
        JOIN (SELECT key AS place, ${PLACE_NAME} AS label FROM places WHERE ${placeCondition(scope.circles)}) AS p
        ON ${NEAREST_PLACE} = place`;
      return sort(rows, sql`${byText(sql`label`)}, place, nearest`);
    }
    case "cpm":
      return sort(await selectMatchedPoints(scope, [...POINT]), byNumber(sql`cost / reach`));
    case "reach":
    case "cost":
      return sort(await selectMatchedPoints(scope, [...POINT]), byNumber(trusted(column)));
    case "lat":
    case "lon":
      return sort(await selectMatchedPoints(scope, [...POINT, column]), byNumber(trusted(column)));
    case "dataset":
      return sort(await selectMatchedPoints(scope, [...POINT]), byText(datasetNameSql(scope.billboardSets)));
    default: {
      const rows = await selectMatches(scope, sql`${POINT_COLUMNS}, ${trusted(column)}`);
      return sort(rows, (isAmountField(column) ? byNumber : byText)(trusted(column)));
    }
  }
}

/** The number or the day that a cell spells, where its dataset's column holds those, or else NULL. */
function readValue({ billboardSets }: Scope, column: { header: string }): Sql {
  const text = textSql(column);
  const branches = billboardSets.flatMap((dataset) => {
    const { type, decimal, order } = getColumnType({ dataset, text: column });
    if (type === "text") return [];
    const parse =
      order === "month-first" ? sql`parseDateTime64BestEffortUSOrNull` : sql`parseDateTime64BestEffortOrNull`;
    const value = type === "number" ? writtenNumberSql(text, decimal === "comma") : sql`toFloat64(${parse}(${text}))`;
    return sql`version = ${param("UInt64", dataset.version)}, ${value}`;
  });
  return branches.length > 0 ? sql`multiIf(${joinSql(branches, ", ")}, NULL)` : sql`CAST(NULL AS Nullable(Float64))`;
}
