import { Refusal } from "@/lib/refusal";
import type { Question, RadiusRule } from "@/lib/search-request";
import { countRows } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import type { Circles } from "./circles";
import { placeCondition } from "./circles-sql";
import type { Condition } from "./condition";
import { measureRadii } from "./measure-radii";
import { chooseGroup, countGroup } from "./place-groups";
import { resolveConditions } from "./resolve-conditions";

export type PlaceChoice = Pick<
  Question,
  "brands" | "category" | "placeFilters" | "placeArea" | "radiusM" | "radiusRules" | "radiusColumn"
>;

/** A brand or category that no place has is refused, as a likely slip. Filters may leave no place. */
export async function resolveCircles(
  placeSet: StoredDataset,
  choice: PlaceChoice,
  signal?: AbortSignal,
): Promise<Circles> {
  const { brands, placeFilters = [], placeArea, radiusM, radiusRules = [], radiusColumn } = choice;
  const table = { kind: "places" as const, datasets: [placeSet] };
  const filtered = await resolveConditions(table, placeFilters, placeArea, signal);
  const places = { placeSet, conditions: [...(await chooseGroup(placeSet, choice, signal)), ...filtered] };
  const alike = { ...places, radiusM, widestM: radiusM, meanM: radiusM };
  if (filtered.length === 0 && radiusRules.length === 0 && radiusColumn === undefined)
    return { ...alike, count: await countGroup(placeSet, choice, signal) };

  const rules = await Promise.all(
    radiusRules.map(async (rule) => {
      const [condition] = await resolveConditions(table, [rule], undefined, signal);
      if (rule.operator === "=") await refuseUnknownValue(places, rule, condition as Condition, signal);
      return { condition: condition as Condition, radiusM: rule.radiusM };
    }),
  );
  const { places: count, own, column } = await measureRadii(places, rules, radiusColumn, signal);
  // This refuses an unknown brand. With one brand, any place that was found shows that it exists.
  if (count === 0 || brands.length > 1) await countGroup(placeSet, choice, signal);
  if (own.length === 0) return { ...alike, count };

  const rest = own.reduce((left, sums) => left - sums.count, count);
  return {
    ...alike,
    count,
    ownRadii: { column, rules },
    widestM: Math.max(rest > 0 ? radiusM : 0, ...own.map(({ widestM }) => widestM)),
    meanM: Math.sqrt(own.reduce((sum, { squares }) => sum + squares, rest * radiusM ** 2) / count),
  };
}

/** A mistyped value would give its places the wrong radius in silence. One that only the filters leave out is fine. */
async function refuseUnknownValue(
  { placeSet, conditions }: Pick<Circles, "placeSet" | "conditions">,
  { column, value }: RadiusRule,
  condition: Condition,
  signal?: AbortSignal,
): Promise<void> {
  // The chosen places come first, since they are far quicker to read.
  for (const among of [conditions, []]) {
    const meets = placeCondition({ placeSet, conditions: [...among, condition] });
    if ((await countRows(sql`SELECT 1 FROM places WHERE ${meets}`, { signal })) > 0) return;
  }
  throw new Refusal(
    `A radius rule fits no place: none in "${placeSet.name}" has "${value}" in the column "${column}". Correct or remove it.`,
  );
}
