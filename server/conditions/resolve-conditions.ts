import type { Filter } from "@/lib/filter";
import type { LatLon } from "@/lib/geo/bounds";
import type { StoredDataset } from "../datasets/catalogue";
import { withProfile } from "../datasets/profile-version";
import { ALWAYS, type Condition, NEVER } from "./condition";
import { type Filtered, type FoundColumn, findColumns, identifyColumn } from "./find-column";
import { resolveBound } from "./resolve-bound";
import { equalAsSpelled, resolveChoice } from "./resolve-choice";

/** A row must have one of a column's = values, none of its != values, meet every bound, and lie in the area. */
export async function resolveConditions(
  given: Filtered,
  filters: Filter[],
  area?: LatLon[],
  signal?: AbortSignal,
): Promise<Condition[]> {
  const table = filters.length > 0 ? await withProfiles(given) : given;
  const conditions = await Promise.all(
    groupFilters(table, filters).map((group) => resolveGroup(findColumns(table, group[0].column), group, signal)),
  );
  return [...conditions, ...(area ? [{ kind: "area" as const, corners: area }] : [])];
}

/** The filters that make up each condition, in the conditions' order. */
export function groupFilters(table: Filtered, filters: Filter[]): [Filter, ...Filter[]][] {
  const groups = new Map<string | number, [Filter, ...Filter[]]>();
  for (const [index, filter] of filters.entries()) {
    const identity = isChoice(filter) ? filter.operator + identifyColumn(table, filter.column) : index;
    groups.set(identity, [filter, ...(groups.get(identity) ?? [])]);
  }
  return [...groups.values()];
}

export const withProfiles = async ({ kind, datasets }: Filtered): Promise<Filtered> => ({
  kind,
  datasets: await Promise.all(datasets.map(withProfile)),
});

export const isChoice = ({ operator }: Filter): boolean => operator === "=" || operator === "!=";

/** For one bound, or for all of a column's = filters, or all of its != filters. */
async function resolveGroup(
  found: FoundColumn[],
  group: [Filter, ...Filter[]],
  signal?: AbortSignal,
): Promise<Condition> {
  const [{ column, operator, value }] = group;
  const listValues = (filters: Filter[]): string[] => filters.map((filter) => filter.value);
  const each =
    operator === ">=" || operator === "<="
      ? await resolveBound(found, { column, operator, value }, signal)
      : await resolveChoice(found, column, listValues(group), signal);
  const unmarked = group.filter(({ ifPresent }) => !ifPresent);
  const conditions = found.map((one, index): Condition => {
    if (!one.isLacking || unmarked.length === group.length) return each[index] as Condition;
    if (operator !== "!=") return ALWAYS;
    return unmarked.length > 0 ? equalAsSpelled(one, listValues(unmarked)) : NEVER;
  });
  const condition = mergeByDataset(
    found.map(({ dataset }) => dataset),
    conditions,
  );
  return operator === "!=" ? { kind: "not", condition } : condition;
}

/** Each dataset's rows meet its own condition. Most often they share one. */
function mergeByDataset(datasets: StoredDataset[], conditions: Condition[]): Condition {
  const groups = new Map<string, { condition: Condition; versions: number[] }>();
  conditions.forEach((condition, index) => {
    const group = groups.get(JSON.stringify(condition)) ?? { condition, versions: [] };
    group.versions.push(datasets[index]?.version ?? 0);
    groups.set(JSON.stringify(condition), group);
  });
  if (groups.size === 1) return conditions[0] as Condition;
  return {
    kind: "any",
    conditions: [...groups.values()].map(({ condition, versions }) => ({
      kind: "all",
      conditions: [{ kind: "versions", versions }, condition],
    })),
  };
}
