import { isAmountField } from "@/lib/fields";
import type { GridSort } from "@/lib/grid";
import { joinSql, param, type Sql, sql, trusted } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { textSql, writtenNumberSql } from "../conditions/column-sql";
import { datasetNameSql } from "../conditions/id-sql";
import { getColumnType } from "../conditions/written-column";
import {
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
export const POINT_COLUMNS = trusted(POINT.join(", "));

/** What a column is sorted by: a number, then a text, then `ties`. */
export interface SortedRows {
  /** A query for each match's `ScoredPoint`, and whatever the others need. */
  rows: Sql;
  number?: Sql;
  text?: Sql;
  ties?: Sql;
}

export async function selectSorted(scope: Scope, column: SortColumn): Promise<SortedRows> {
  if (typeof column === "object") {
    const value = readValue(scope, column);
    const columns = sql`${POINT_COLUMNS}, ${textSql(column)} AS text, ${value ?? sql`0`} AS value`;
    return { rows: await selectMatches(scope, columns), ...(value && { number: sql`value` }), text: sql`text` };
  }
  switch (column) {
    case "distanceM":
      return { rows: await selectNearest(scope, [...POINT]), number: NEAREST_CHORD };
    case "nearestPlaceName": {
      const rows = sql`
        SELECT * FROM (${await selectNearest(scope, [...POINT])}) AS found
        JOIN (SELECT key AS place, ${PLACE_NAME} AS label FROM places WHERE ${placeCondition(scope.circles)}) AS p
        ON ${NEAREST_PLACE} = place`;
      return { rows, text: sql`label`, ties: sql`place, nearest` };
    }
    case "cpm":
      return { rows: await selectMatchedPoints(scope, [...POINT]), number: sql`cost / reach` };
    case "reach":
    case "cost":
      return { rows: await selectMatchedPoints(scope, [...POINT]), number: trusted(column) };
    case "lat":
    case "lon":
      return { rows: await selectMatchedPoints(scope, [...POINT, column]), number: trusted(column) };
    case "dataset":
      return { rows: await selectMatchedPoints(scope, [...POINT]), text: datasetNameSql(scope.billboardSets) };
    default: {
      const rows = await selectMatches(scope, sql`${POINT_COLUMNS}, ${trusted(column)}`);
      return { rows, [isAmountField(column) ? "number" : "text"]: trusted(column) };
    }
  }
}

/** The number or the day that a cell spells, where its dataset's column holds those, or else NULL. Undefined if none does. */
function readValue({ billboardSets }: Scope, column: { header: string }): Sql | undefined {
  const text = textSql(column);
  const branches = billboardSets.flatMap((dataset) => {
    const { type, decimal, order } = getColumnType({ dataset, text: column });
    if (type === "text") return [];
    const parse =
      order === "month-first" ? sql`parseDateTime64BestEffortUSOrNull` : sql`parseDateTime64BestEffortOrNull`;
    const value = type === "number" ? writtenNumberSql(text, decimal === "comma") : sql`toFloat64(${parse}(${text}))`;
    return sql`version = ${param("UInt64", dataset.version)}, ${value}`;
  });
  return branches.length > 0 ? sql`multiIf(${joinSql(branches, ", ")}, NULL)` : undefined;
}
