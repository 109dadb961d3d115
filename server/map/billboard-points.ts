import { type BillboardPoints, type CodedTexts, MATCH_TEXTS, type MatchColumn, type TileBlock } from "@/lib/map-data";
import { insideBounds } from "../clickhouse/columns";
import { selectOne } from "../clickhouse/select";
import { allOf, joinSql, type Sql, sql, trusted } from "../clickhouse/sql";
import { inventoryCondition, type PointColumn, type Scope, selectMatchedPoints, selectNearest } from "../search";

const VALUES: PointColumn[] = ["lat", "lon", "reach", "cost"];

/** The matches with at least these columns. Only texts need the table, and of that only the block's rows. */
export async function selectMatchColumns(scope: Scope, { bounds }: TileBlock, columns: MatchColumn[]): Promise<Sql> {
  const select = columns.includes("share") ? selectNearest : selectMatchedPoints;
  const texts = MATCH_TEXTS.filter((text) => columns.includes(text));
  if (texts.length === 0) return select(scope, VALUES);
  return sql`
    SELECT * FROM (
      SELECT version, key, ${trusted(texts.join(", "))} FROM billboards
      WHERE ${allOf(inventoryCondition(scope), insideBounds(bounds))}
    ) AS stored
    JOIN (${await select(scope, ["version", "key", ...VALUES])}) AS found USING (version, key)`;
}

type Lists = Pick<BillboardPoints, "lats" | "lons"> &
  Partial<Record<"reach" | "cost", (number | null)[]> & Record<(typeof MATCH_TEXTS)[number], string[]>> & {
    share?: number[];
  };

/** The positions of some rows, and no more of them than `columns`. */
export async function queryPoints(rows: Sql, columns: MatchColumn[], signal?: AbortSignal): Promise<BillboardPoints> {
  const wanted = [...new Set(columns)];
  const values = ["lat", "lon", ...wanted].map((column) => trusted(column === "share" ? "round(share, 5)" : column));
  const lists = ["lats", "lons", ...wanted].map((name, index) => trusted(`points.${index + 1} AS ${name}`));
  const found = await selectOne<Lists>(
    sql`
      SELECT ${joinSql(lists, ", ")}
      FROM (SELECT groupArray((${joinSql(values, ", ")})) AS points FROM (SELECT * FROM (${rows}) ORDER BY lat, lon))`,
    { lane: "heavy", signal },
  );
  const { lats, lons, reach = [], cost = [], share } = found;
  const texts = MATCH_TEXTS.flatMap((text) => (found[text] ? [[text, encodeTexts(found[text])]] : []));
  return {
    form: "points",
    lats,
    lons,
    reaches: reach,
    costs: cost,
    ...(share && { shares: share }),
    ...(texts.length > 0 && { texts: Object.fromEntries(texts) }),
  };
}

function encodeTexts(texts: string[]): CodedTexts {
  const labels = [...new Set(texts)];
  const codes = new Map(labels.map((label, code) => [label, code]));
  return { labels, codes: texts.map((text) => codes.get(text) ?? 0) };
}
