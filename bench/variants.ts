import { DEMO_NAME } from "@/lib/dataset";
import { questionSchema, type SearchRequest } from "@/lib/search-request";
import { METRES_IN } from "@/lib/units";
import { runOperation } from "@/server/operations/run-operation";
import { search } from "@/server/search";
import { drawRequest } from "./brands";
import { EDITED } from "./prepare-data";
import { createRandom } from "./random";
import { buildRequest } from "./scenarios";
import type { Setup } from "./setup";
import { median } from "./statistics";
import { forgetEverything, timed } from "./timing";

export const VARIANTS = ["A filter and an exclusion", "1,000 edits", "Radii by rule", "Closeness"] as const;
export type Variant = (typeof VARIANTS)[number];

/** Whole first answers, cold. */
export interface VariantRun {
  places: number;
  radiusM: number;
  ms: Record<"Plain" | Variant, number>;
}

const ROUNDS = 3;

export async function measureVariants({ brands, seed }: Setup): Promise<VariantRun[]> {
  const runs = [];
  for (const plain of [
    drawRequest(brands, createRandom(seed)),
    buildRequest({ places: 4200, radiusM: METRES_IN.mi }),
    buildRequest({ places: 35000, radiusM: 1000 }),
    buildRequest({ places: 66000, radiusM: METRES_IN.mi }),
  ]) {
    const changes = Object.entries(await listChanges(plain));
    const times = changes.map((): number[] => []);
    // In turns, so that the machine's drift falls on all alike.
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, [, change]] of changes.entries()) {
        await forgetEverything();
        times[index]?.push((await timed(() => search({ ...plain, ...change }))).ms);
      }
    }
    const ms = Object.fromEntries(changes.map(([name], index) => [name, median(times[index] ?? [])]));
    runs.push({ places: (await search(plain)).places, radiusM: plain.radiusM, ms: ms as VariantRun["ms"] });
  }
  return runs;
}

async function listChanges(plain: SearchRequest): Promise<Record<keyof VariantRun["ms"], Partial<SearchRequest>>> {
  const markets = await runOperation(
    "placeValues",
    { of: questionSchema.parse(plain), column: "market" },
    { actor: { role: "planner" }, origin: "" },
  );
  return {
    Plain: {},
    "A filter and an exclusion": {
      filters: [{ column: "format", operator: "!=", value: "Indoor screen" }],
      exclusions: [{ places: DEMO_NAME, category: "School", radiusM: 500 * METRES_IN.ft }],
    },
    "1,000 edits": { billboards: [EDITED] },
    // The brand's ten largest markets take half the radius and twice the radius in turn.
    "Radii by rule": {
      radiusRules: markets
        .filter(({ value }) => value)
        .slice(0, 10)
        .map(({ value }, index) => ({
          column: "market",
          operator: "=",
          value,
          radiusM: plain.radiusM * (index % 2 ? 2 : 0.5),
        })),
    },
    Closeness: { closenessWeight: 0.5 },
  };
}
