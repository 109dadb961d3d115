import { qualifiedId } from "@/lib/billboard-choice";
import { type Filter, filterText } from "@/lib/filter";
import { mergeIds } from "@/lib/id-list";
import type { Plan } from "@/lib/plan";
import type { MatchedIds, PlanRequest } from "@/lib/plan-request";
import { Refusal } from "@/lib/refusal";
import { countRows, select } from "../clickhouse/select";
import { allOf, sql, trusted } from "../clickhouse/sql";
import type { Condition, Pricing } from "../conditions/condition";
import { conditionSql } from "../conditions/condition-sql";
import type { Filtered } from "../conditions/find-column";
import { datasetNameSql } from "../conditions/id-sql";
import { rateSql } from "../conditions/price-sql";
import { resolveConditions } from "../conditions/resolve-conditions";
import { selectRows } from "../datasets/select-rows";
import { onlyBillboards, type Scope, selectMatches, UNIT_KEY } from "../search";
import { idReader } from "./match-ids";
import { getPricing, hasPrice, isListed } from "./plan-conditions";

/** A plan's request, resolved against its scope. */
export interface Brief {
  /** With its ids as the inventory spells them. */
  request: PlanRequest;
  /** The scope without the banned billboards, and then without the unpriced ones too. */
  allowed: Scope;
  priced: Scope;
  pricing: Pricing;
  /** One for each of the request's. */
  priority: Condition[];
  leastRules: Condition[];
  spendRules: Condition[];
  idle: Pick<Plan, "idlePins" | "idleBans" | "idlePrices">;
}

export async function resolveBrief(scope: Scope, asked: PlanRequest, signal?: AbortSignal): Promise<Brief> {
  const places: Filtered = { kind: "places", datasets: [scope.circles.placeSet] };
  const resolveAll = (table: Filtered, rules: Filter[] = []): Promise<Condition[]> =>
    Promise.all(rules.map((rule) => resolveRule(table, rule, signal)));
  const [{ request, unknownPins, ...idle }, priority, leastRules, spendRules] = await Promise.all([
    matchIds(scope, asked, signal),
    resolveAll(places, asked.priority),
    resolveAll(places, asked.leastRules),
    resolveAll({ kind: "billboards", datasets: scope.billboardSets }, asked.spendRules),
  ]);
  const allowed =
    request.bans.length > 0 ? onlyBillboards(scope, { kind: "not", condition: isListed(scope, request.bans) }) : scope;
  const pricing = getPricing(scope, request);
  const idlePins = [...(await checkPins(allowed, request.pins, pricing, signal)), ...unknownPins];
  const priced = onlyBillboards(allowed, hasPrice(scope, request));
  return { request, allowed, priced, pricing, priority, leastRules, spendRules, idle: { ...idle, idlePins } };
}

/** A mistyped value would make a rule do nothing, with no warning. */
async function resolveRule(table: Filtered, rule: Filter, signal?: AbortSignal): Promise<Condition> {
  const { column, operator, value } = rule;
  const conditions = await resolveConditions(table, [{ column, operator, value }], undefined, signal);
  const condition: Condition = { kind: "all", conditions };
  const meeting = sql`SELECT 1 FROM ${trusted(table.kind)} WHERE ${allOf(selectRows(table.datasets), conditionSql(condition))}`;
  if (operator === "=" && (await countRows(meeting, { lane: "heavy", signal })) === 0)
    throw new Refusal(`The rule on ${filterText(rule)} fits none of the ${table.kind}. Correct or remove it.`);
  return condition;
}

async function matchIds(
  scope: Scope,
  { pins, bans, prices, approved = [], ...rest }: PlanRequest,
  signal?: AbortSignal,
): Promise<{ request: PlanRequest } & Record<"unknownPins" | "idleBans" | "idlePrices", string[]>> {
  const read = await idReader(scope, [...pins, ...bans, ...approved, ...prices.map(({ id }) => id)], signal);
  // Pins and prices spend money, so an unknown id is never split into parts that might match other billboards.
  const readWhole = (text: string): MatchedIds => {
    const matched = read(text);
    return matched.unknown.length > 0 ? { ids: [], unknown: [text] } : matched;
  };
  const [pinned, banned] = [mergeIds(pins.map(readWhole)), mergeIds(bans.map(read))];
  const priced = prices.map(({ id, price }) => ({ price, ...readWhole(id) }));
  return {
    request: {
      ...rest,
      pins: pinned.ids,
      bans: banned.ids,
      approved: mergeIds(approved.map(readWhole)).ids,
      prices: priced.flatMap(({ ids, price }) => ids.map((id) => ({ id, price }))),
    },
    unknownPins: pinned.unknown,
    idleBans: banned.unknown,
    idlePrices: mergeIds(priced).unknown,
  };
}

/** Returns the pinned ids that do not match. */
async function checkPins(allowed: Scope, pins: string[], pricing: Pricing, signal?: AbortSignal): Promise<string[]> {
  if (pins.length === 0) return [];
  const pinned = await select<{ id: string; dataset: string; rate: number | null; shared: string }>(
    await selectMatches(
      onlyBillboards(allowed, isListed(allowed, pins)),
      sql`id, ${datasetNameSql(pricing.datasets)} AS dataset, ${rateSql(pricing)} AS rate, ${UNIT_KEY} AS shared`,
    ),
    { lane: "heavy", signal },
  );
  const byUnit = new Map<string, string>();
  for (const row of pinned) {
    if (row.rate === null)
      throw new Refusal(`The pinned billboard "${row.id}" has no price. Give it one, or unpin it.`);
    const rival = row.shared && byUnit.get(row.shared);
    if (rival) throw new Refusal(`"${rival}" and "${qualifiedId(row)}" are offers of one billboard. Pin only one.`);
    byUnit.set(row.shared, qualifiedId(row));
  }
  const matching = new Set(pinned.flatMap((row) => [row.id, qualifiedId(row)]));
  return pins.filter((id) => !matching.has(id));
}
