import type { Filter } from "@/lib/filter";
import type { LatLon } from "@/lib/geo/bounds";
import type { StoredDataset } from "../datasets/catalogue";
import type { Condition } from "./condition";
import { type Filtered, findColumns, identifyColumn } from "./find-column";
import { resolveBound } from "./resolve-bound";
import { resolveChoice } from "./resolve-choice";

/** A row must have one of a column's = values, none of its != values, meet every bound, and lie in the area. */
export async function resolveConditions(
  table: Filtered,
  filters: Filter[],
  area?: LatLon[],
  signal?: AbortSignal,
): Promise<Condition[]> {
  const choices = new Map<string, { filter: Filter; values: string[] }>();
  const bounds: Filter[] = [];
  for (const filter of filters) {
    const { column, operator, value } = filter;
    const identity = operator + identifyColumn(table, column);
    if (operator === ">=" || operator === "<=") bounds.push(filter);
    else choices.set(identity, { filter, values: [...(choices.get(identity)?.values ?? []), value] });
  }
  const chosen = [...choices.values()].map(({ filter, values }): Condition => {
    const each = findColumns(table, filter.column).map((found) => resolveChoice(found, values));
    const condition = mergeByDataset(table.datasets, each);
    return filter.operator === "=" ? condition : { kind: "not", condition };
  });
  const bounded = await Promise.all(
    bounds.map(async (filter) => mergeByDataset(table.datasets, await resolveBound(table, filter, signal))),
  );
  return [...chosen, ...bounded, ...(area ? [{ kind: "area" as const, corners: area }] : [])];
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
