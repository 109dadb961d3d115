import { type GridView, listSoughtWords } from "@/lib/grid";
import type { Question } from "@/lib/search-request";
import type { Billboard } from "@/lib/search-result";
import { LEFT_OUT_LISTED, type LeftOut } from "@/lib/why";
import { select } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import { loadPlan } from "../plan/load-plan";
import { toRowRef } from "../plan/sent-plan";
import {
  billboardColumns,
  inventoryCondition,
  onlyBillboards,
  resolveScope,
  type Scope,
  selectMatchedPoints,
} from "../search";
import { explainChoices } from "./explain-choices";
import { findBrokenRules } from "./find-broken-rules";
import { findOwnScope } from "./open-plan";

const NONE: LeftOut = { count: 0, billboards: [] };

/** The billboards that have some text but are not matches, or are not in a plan, each with its reasons. */
export async function listLeftOut(
  { source, find }: Pick<GridView, "source" | "find">,
  signal?: AbortSignal,
): Promise<LeftOut> {
  const words = listSoughtWords(find);
  if (words.length === 0) return NONE;
  const selectFound = async (scope: Scope): Promise<Sql> => {
    const found = onlyBillboards(scope, { kind: "contains", words });
    return sql`(version, key) IN (${await selectMatchedPoints(found, ["version", "key"])})`;
  };
  if ("search" in source) {
    const scope = await resolveScope(source.search, signal);
    return listOthers(scope, source.search, find, { isShown: await selectFound(scope), isLikely: sql`0` }, signal);
  }

  const body = await loadPlan(source.plan);
  const scope = await findOwnScope(body, signal);
  if (!scope) return NONE;
  const isShown = conditionSql({ kind: "rows", rows: body.plan.billboards.map((row) => toRowRef(scope, row)) });
  const isLikely = await selectFound(scope);
  const { count, billboards } = await listOthers(scope, body.request, find, { isShown, isLikely }, signal);
  if (count === 0) return NONE;
  const explain = await explainChoices(source.plan, billboards, signal);
  return { count, billboards: billboards.map((billboard) => ({ ...billboard, choice: explain(billboard) })) };
}

/** Exact ids come first, and then those that `isLikely` holds for. */
async function listOthers(
  scope: Scope,
  question: Question,
  find: string,
  { isShown, isLikely }: Record<"isShown" | "isLikely", Sql>,
  signal?: AbortSignal,
): Promise<LeftOut> {
  const hasText = conditionSql({ kind: "contains", words: listSoughtWords(find) });
  const rows = await select<Billboard & Record<"version" | "count", number>>(
    sql`
      SELECT ${billboardColumns(scope)}, version, count() OVER () AS count FROM billboards
      WHERE ${allOf(inventoryCondition(scope), hasText, sql`NOT (${isShown})`)}
      ORDER BY lowerUTF8(id) != lowerUTF8(${param("String", find.trim())}), NOT (${isLikely}), length(id), id, version, key
      LIMIT ${param("UInt32", LEFT_OUT_LISTED)}`,
    { lane: "heavy", signal },
  );
  const broken = await findBrokenRules(scope, question, rows, signal);
  return {
    count: rows[0]?.count ?? 0,
    billboards: rows.map(({ version: _version, count: _count, ...row }, at) => ({ ...row, broken: broken[at] ?? [] })),
  };
}
