import { getFlight } from "@/lib/flight";
import { boundsOfPoint, type LatLon, padBounds } from "@/lib/geo/bounds";
import { MAX_RADIUS_M, type Question } from "@/lib/search-request";
import type { BrokenRule, PlaceGap } from "@/lib/why";
import { float, insideBounds } from "../clickhouse/columns";
import { select } from "../clickhouse/select";
import { allOf, joinSql, param, type Sql, sql, trusted } from "../clickhouse/sql";
import type { Circles } from "../conditions/circles";
import { placeCondition, placeRadius } from "../conditions/circles-sql";
import { textSql } from "../conditions/column-sql";
import { conditionSql } from "../conditions/condition-sql";
import { type FoundColumn, findColumns } from "../conditions/find-column";
import { groupFilters, withProfiles } from "../conditions/resolve-conditions";
import {
  arcOfChord,
  chordTo,
  circleColumns,
  getRing,
  isExact,
  onlyBillboards,
  PLACE_NAME,
  type RowRef,
  type Scope,
  selectListed,
  selectMatchedPoints,
  toRowKey,
  wholeInventory,
} from "../search";

type Point = RowRef & LatLon;

/** Those of a few billboards that match, by `toRowKey`. */
export async function findMatching(scope: Scope, rows: RowRef[], signal?: AbortSignal): Promise<Set<string>> {
  if (rows.length === 0) return new Set();
  const only = onlyBillboards(scope, { kind: "rows", rows: rows.map(({ version, key }) => ({ version, key })) });
  const matches = await select<RowRef>(await selectMatchedPoints(only, ["version", "key"]), { lane: "list", signal });
  return new Set(matches.map(toRowKey));
}

/** For each billboard, in their order, every rule of the search that it does not meet. They must be on few coordinates. */
export async function findBrokenRules(
  scope: Scope,
  question: Question,
  points: Point[],
  signal?: AbortSignal,
): Promise<BrokenRule[][]> {
  if (points.length === 0) return [];
  const sites = [...new Map(points.map((point) => [`${point.lat} ${point.lon}`, point]))];
  const [unmet, caught, measured] = await Promise.all([
    findUnmet(scope, question, points, signal),
    isExact(scope) ? undefined : findMatching(wholeInventory(scope), points, signal),
    Promise.all(sites.map(async ([site, at]) => [site, await measureSite(scope, question, at, signal)] as const)),
  ]);
  const bySite = new Map(measured);
  return points.map((point) => {
    const { nearest, excluders = [] } = bySite.get(`${point.lat} ${point.lon}`) ?? {};
    const rules = [...(unmet.get(toRowKey(point)) ?? []), ...excluders];
    if (!nearest?.isInRange) return [{ kind: "range", nearest }, ...rules];
    return caught?.has(toRowKey(point)) === false ? [...rules, { kind: "ring", ring: getRing(scope), nearest }] : rules;
  });
}

type Measured = PlaceGap & { isInRange: boolean };

async function measureSite(
  scope: Scope,
  question: Question,
  at: LatLon,
  signal?: AbortSignal,
): Promise<{ nearest: Measured | undefined; excluders: BrokenRule[] }> {
  /** The nearest that has it in range, or else the nearest. */
  const findNearest = async (circles: Circles, withinM: number): Promise<Measured | undefined> => {
    const near = allOf(placeCondition(circles), insideBounds(padBounds(boundsOfPoint(at), withinM)));
    const [place] = await select<Measured>(
      sql`
        SELECT id, label AS name, ${arcOfChord(sql`chord`)} AS distanceM, radiusM, toBool(chord <= rim) AS isInRange
        FROM (
          SELECT id, ${PLACE_NAME} AS label, ${chordTo(at)} AS chord, ${placeRadius(circles)} AS radiusM, ${circleColumns(circles)}
          FROM places WHERE ${near}
        )
        WHERE isInRange OR distanceM <= ${float(withinM)} ORDER BY isInRange DESC, chord, place LIMIT 1`,
      { signal },
    );
    return place;
  };
  const [nearest, ...excluding] = await Promise.all([
    findNearest(scope.circles, MAX_RADIUS_M),
    ...scope.exclusions.map((circles) => findNearest(circles, circles.widestM)),
  ]);
  const excluders = question.exclusions.flatMap((exclusion, index): BrokenRule[] => {
    const place = excluding[index];
    return place?.isInRange ? [{ kind: "exclusion", exclusion, nearest: place }] : [];
  });
  return { nearest, excluders };
}

/** The filters, the area and the dates, by `toRowKey`. */
async function findUnmet(
  scope: Scope,
  question: Question,
  rows: RowRef[],
  signal?: AbortSignal,
): Promise<Map<string, BrokenRule[]>> {
  if (scope.conditions.length === 0) return new Map();
  const table = await withProfiles({ kind: "billboards", datasets: scope.billboardSets });
  const groups = groupFilters(table, question.filters);
  const cells = groups.map(([{ column }]) => cellSql(findColumns(table, column)));
  const tested = await select<RowRef & { passes: boolean[]; cells: string[]; dates: string }>(
    sql`
      SELECT version, key, toString(availability) AS dates, [${joinSql([...cells, sql`''`], ", ")}] AS cells,
        arrayMap(pass -> pass != 0, [${joinSql(scope.conditions.map(conditionSql), ", ")}]) AS passes
      FROM billboards WHERE ${selectListed(scope, rows)}`,
    { signal },
  );
  const flight = getFlight(question);
  return new Map(
    tested.map((row) => [
      toRowKey(row),
      scope.conditions.flatMap(({ kind }, index): BrokenRule[] => {
        if (row.passes[index]) return [];
        const filters = groups[index]?.toReversed();
        if (filters) return [{ kind: "filter", filters, cell: row.cells[index] ?? "" }];
        return [kind === "free" && flight ? { kind: "dates", availability: row.dates, flight } : { kind: "area" }];
      }),
    ]),
  );
}

/** A row's cell as text, in the unit that the column's name means. */
function cellSql(found: FoundColumn[]): Sql {
  const read = ({ dataset, column }: FoundColumn): Sql => {
    if (column.kind === "text") return sql`toString(${textSql(column.text)})`;
    if (column.kind !== "number") return param("String", column.kind === "dataset" ? dataset.name : "");
    const written = column.header === undefined ? sql`''` : textSql({ header: column.header });
    return sql`ifNull(toString(round(${trusted(column.field)} / ${float(column.factor)}, 6)), ${written})`;
  };
  const cases = found.map((each) => sql`version = ${param("UInt64", each.dataset.version)}, ${read(each)}`);
  return sql`multiIf(${joinSql(cases, ", ")}, '')`;
}
