// The join on each point's true cell at one resolution, pruned by a sphere round each cell's billboards.

import type { Ring } from "@/lib/geo/ring";
import { cellColumn } from "../clickhouse/columns";
import { allOf, type Sql, sql } from "../clickhouse/sql";
import type { Circles } from "../conditions/circles";
import { placeCondition } from "../conditions/circles-sql";
import { type CircleList, describeList, isInList, listInRange, measureNearest, narrowLists } from "./circle-lists";
import { eachRingCell } from "./geometry-sql";
import { type JoinPart, listColumns } from "./join-part";

/** A query for `cell`, `x`, `y`, `z` and `radius_m`: a sphere round each cell's billboards that meet the condition. */
export function cellSpheres(resolution: number, condition: Sql): Sql {
  return sql`
    SELECT cell, (low.1 + high.1) / 2 AS x, (low.2 + high.2) / 2 AS y, (low.3 + high.3) / 2 AS z, L2Distance(low, high) / 2 + 0.01 AS radius_m
    FROM (
      SELECT ${cellColumn(resolution)} AS cell, (min(x), min(y), min(z)) AS low, (max(x), max(y), max(z)) AS high
      FROM billboards WHERE ${condition} GROUP BY cell
    )`;
}

export function ringJoin(circles: Circles, ring: Ring, condition: Sql): JoinPart {
  const cell = cellColumn(ring.resolution);
  /** A row for each occupied cell and each `p` that has it in its ring and may reach its sphere. */
  const reaching = ({ collect, at, rim }: CircleList): Sql => sql`
    SELECT cell, c, r, p
    FROM (SELECT ${eachRingCell(ring)} AS cell, neighbours FROM (
      SELECT ${cell}, ${collect} AS neighbours FROM places WHERE ${placeCondition(circles)} GROUP BY ${cell}
    )) AS rings
    JOIN (SELECT cell, (x, y, z) AS c, radius_m AS r FROM (${cellSpheres(ring.resolution, condition)})) AS spheres USING (cell)
    ARRAY JOIN neighbours AS p
    WHERE L2Distance(${at}, c) - r <= ${rim}`;
  const lists = (list: CircleList, pairs = reaching(list)): Sql =>
    narrowLists(
      list,
      sql`cell`,
      sql`SELECT cell, c, r, ${list.regroup} AS inherited FROM (${pairs}) GROUP BY cell, c, r`,
    );
  /** `billboards` itself is the left side, so that on a cluster each shard joins its own. */
  const rows = (columns: Sql, cells: Sql, only?: Sql): Sql => sql`
    SELECT ${columns}, (x, y, z) AS c, whole, ps
    FROM billboards AS b GLOBAL JOIN (${cells}) AS lists ON ${cell} = cell WHERE ${allOf(condition, only)}`;

  const [any, nearest, all] = [
    describeList(circles, "any"),
    describeList(circles, "nearest"),
    describeList(circles, "all"),
  ];
  const key = sql`version, key`;
  const holds = sql`L2Distance(${all.at}, c) + r <= ${all.rim}`;
  const sure = sql`SELECT ${all.place} AS place FROM (${reaching(all)}) WHERE ${holds}`;
  const unsure = sql`SELECT * FROM (${reaching(all)}) WHERE ${all.place} NOT IN (${sure})`;
  return {
    matches: (columns) =>
      sql`SELECT ${listColumns(columns)} FROM (${rows(listColumns(columns), lists(any))}) WHERE whole OR ${isInList(any)}`,
    nearest: (columns, only) =>
      measureNearest(nearest, listColumns(columns), rows(listColumns(columns), lists(nearest), only)),
    inRange: () => listInRange(all, rows(key, lists(all))),
    covered: () =>
      sql`${sure} UNION ALL SELECT arrayJoin(places) FROM (${listInRange(all, rows(key, lists(all, unsure)))})`,
  };
}
