import { float } from "../clickhouse/columns";
import { allOf, joinSql, type Sql, sql } from "../clickhouse/sql";
import { selectRows } from "../datasets/select-rows";
import type { Circles } from "./circles";
import { conditionSql } from "./condition-sql";
import { cellRadiusSql } from "./radius-cell-sql";

/** Selects the chosen places in `places`. */
export function placeCondition({ placeSet, conditions }: Pick<Circles, "placeSet" | "conditions">): Sql {
  return allOf(selectRows([placeSet]), ...conditions.map(conditionSql));
}

/** A place's radius in metres, or NULL where it takes the search's. */
export function ownRadius({ ownRadii }: Pick<Circles, "ownRadii">): Sql {
  const none = sql`CAST(NULL AS Nullable(Float64))`;
  const rules = ownRadii?.rules.map(({ condition, radiusM }) => sql`${conditionSql(condition)}, ${float(radiusM)}`);
  const ruled = rules?.length ? sql`multiIf(${joinSql(rules, ", ")}, ${none})` : none;
  return ownRadii?.column ? sql`coalesce(${cellRadiusSql(ownRadii.column)}, ${ruled})` : ruled;
}

/** A place's radius in metres. */
export function placeRadius(circles: Circles): Sql {
  return circles.ownRadii ? sql`ifNull(${ownRadius(circles)}, ${float(circles.radiusM)})` : float(circles.radiusM);
}
