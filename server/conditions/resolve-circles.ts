import type { Question } from "@/lib/search-request";
import { selectOne } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import type { Circles } from "./circles";
import { ownRadius, placeCondition } from "./circles-sql";
import { chooseGroup, countGroup } from "./place-groups";
import { resolveConditions } from "./resolve-conditions";

export type PlaceChoice = Pick<
  Question,
  "brands" | "category" | "placeFilters" | "placeArea" | "radiusM" | "radiusRules" | "radiusColumn"
>;

export async function resolveCircles(
  placeSet: StoredDataset,
  choice: PlaceChoice,
  signal?: AbortSignal,
): Promise<Circles> {
  const { placeFilters = [], placeArea, radiusM, radiusRules = [] } = choice;
  const table = { kind: "places" as const, datasets: [placeSet] };
  const filtered = await resolveConditions(table, placeFilters, placeArea, signal);
  const conditions = [...chooseGroup(choice), ...filtered];
  const inGroup = await countGroup(placeSet, choice, signal);
  if (filtered.length === 0 && radiusRules.length === 0)
    return { placeSet, conditions, count: inGroup, radiusM, widestM: radiusM, meanM: radiusM };

  const rules = await Promise.all(
    radiusRules.map(async (rule) => ({
      condition: { kind: "all" as const, conditions: await resolveConditions(table, [rule], undefined, signal) },
      radiusM: rule.radiusM,
    })),
  );
  const { count, owning, widest, squares } = await selectOne<Record<"count" | "owning" | "widest" | "squares", number>>(
    sql`
      SELECT count() AS count, count(own) AS owning, ifNull(max(own), 0) AS widest, ifNull(sum(own * own), 0) AS squares
      FROM (SELECT ${ownRadius({ ownRadii: { rules } })} AS own FROM places WHERE ${placeCondition({ placeSet, conditions })})`,
    { signal },
  );
  if (owning === 0) return { placeSet, conditions, count, radiusM, widestM: radiusM, meanM: radiusM };
  const widestM = owning < count ? Math.max(widest, radiusM) : widest;
  const meanM = Math.sqrt((squares + (count - owning) * radiusM ** 2) / count);
  return { placeSet, conditions, count, radiusM, ownRadii: { rules }, widestM, meanM };
}
