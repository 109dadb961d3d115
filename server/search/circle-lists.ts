// A cell carries a list `ps` of the circles that still matter to it. These are the rules for such a list.

import { joinSql, type Sql, sql, trusted } from "../clickhouse/sql";
import type { Circles } from "../conditions/circles";
import { NEAREST_CHORD, packNearest, placeRim, roundChord } from "./geometry-sql";

/** To learn whether a billboard matches, one circle will do. Otherwise its nearest place is wanted, or all in range. */
export type Goal = "any" | "nearest" | "all";

/** The layout of an element `p`. It holds only what the goal needs, since lists are copied at every level. */
export interface CircleList {
  goal: Goal;
  isMixed: boolean;
  /** An aggregate over rows of `places`. */
  collect: Sql;
  /** An aggregate over rows that each have one `p`. */
  regroup: Sql;
  at: Sql;
  rim: Sql;
  place: Sql;
}

export function describeList(circles: Circles, goal: Goal): CircleList {
  const isMixed = circles.ownRadii !== undefined;
  const more = [...(isMixed ? [placeRim(circles)] : []), ...(goal === "any" ? [] : [sql`key`])];
  const fields = [sql`x`, sql`y`, sql`z`, ...more];
  // One array for each number is several times quicker to fill than one of tuples.
  const zip = (values: Sql[]): Sql =>
    sql`arrayZip(${joinSql(
      values.map((value) => sql`groupArray(${value})`),
      ", ",
    )})`;
  return {
    goal,
    isMixed,
    collect: zip(fields),
    regroup: zip(fields.map((_, index) => trusted(`p.${index + 1}`))),
    at: more.length > 0 ? sql`(p.1, p.2, p.3)` : sql`p`,
    rim: isMixed ? sql`p.4` : placeRim(circles),
    place: trusted(`p.${fields.length}`),
  };
}

/**
 * From rows of a sphere `c`, `r` and a list `inherited`, gives `carried`, the circles `ps` that can still matter
 * inside the sphere, and `whole` if one circle is known to hold it, which leaves the list empty.
 */
export function narrowLists({ goal, isMixed, at, rim }: CircleList, carried: Sql, spheres: Sql): Sql {
  const measured = sql`SELECT ${carried}, inherited, r, arrayMap(p -> L2Distance(${at}, c), inherited) AS ds FROM (${spheres})`;
  const keep = (test: Sql): Sql => sql`arrayFilter((p, d) -> ${test}, inherited, ds)`;
  const reaches = sql`d - r <= ${rim}`;
  if (goal === "all") return sql`SELECT ${carried}, 0 AS whole, ${keep(reaches)} AS ps FROM (${measured})`;
  if (goal === "any") {
    const overshoot = isMixed ? sql`arrayMin((p, d) -> d - ${rim}, inherited, ds)` : sql`arrayMin(ds) - ${rim}`;
    return sql`
      SELECT ${carried}, empty(inherited) OR ${overshoot} + r <= 0 AS whole, if(whole, [], ${keep(reaches)}) AS ps
      FROM (${measured})`;
  }
  // A place whose near side is beyond another's far side is nearest to no point of the sphere.
  const bounds = isMixed
    ? sql`arrayMin((p, d) -> if(d + r <= ${rim}, d + r, inf), inherited, ds) + r AS farthest, arrayMin((p, d) -> (d + r) / ${rim}, inherited, ds) AS widest_share`
    : sql`least(arrayMin(ds) + r, ${rim}) + r AS farthest`;
  const mayWin = isMixed ? sql`${reaches} AND (d <= farthest OR d - r <= widest_share * ${rim})` : sql`d <= farthest`;
  return sql`SELECT ${carried}, 0 AS whole, ${keep(mayWin)} AS ps FROM (SELECT *, ${bounds} FROM (${measured}))`;
}

/** True if the billboard at `c` lies in one of the circles `ps`. */
export function isInList({ at, rim }: CircleList): Sql {
  return sql`arrayExists(p -> L2SquaredDistance(${at}, c) <= ${rim} * ${rim}, ps)`;
}

/** From rows of a billboard at `c` and its `ps`, gives `columns`, `nearest` and `share` of those in range. */
export function measureNearest({ isMixed, at, rim, place }: CircleList, columns: Sql, rows: Sql): Sql {
  const none = sql`18446744073709551615`;
  const share = isMixed
    ? sql`arrayMin((p, d) -> ${roundChord(sql`d`)} / ${rim}, ps, ds)`
    : sql`${NEAREST_CHORD} / ${rim}`;
  return sql`
    SELECT ${columns}, arrayMin((p, d) -> if(d <= ${rim}, ${packNearest(sql`d`, place)}, ${none}), ps, ds) AS nearest, ${share} AS share
    FROM (SELECT *, arrayMap(p -> L2Distance(${at}, c), ps) AS ds FROM (${rows}))
    WHERE nearest < ${none}`;
}

/** From the same rows, gives `version`, `key`, `places` and `shares` of those in range. */
export function listInRange({ at, rim, place }: CircleList, rows: Sql): Sql {
  return sql`
    SELECT version, key, arrayFilter((place, share) -> share <= 1, arrayMap(p -> ${place}, ps), measured) AS places,
      arrayFilter(share -> share <= 1, measured) AS shares
    FROM (SELECT version, key, ps, arrayMap(p -> L2Distance(${at}, c) / ${rim}, ps) AS measured FROM (${rows}))
    WHERE notEmpty(places)`;
}
