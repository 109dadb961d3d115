import type { Input } from "@/lib/contracts";
import { METRES_IN } from "@/lib/units";
import { forgetAnswers } from "@/server/clickhouse/cached-query";
import { runOperation } from "@/server/operations/run-operation";
import { search } from "@/server/search";
import { buildRequest } from "./scenarios";
import { cold, repeated } from "./timing";

export interface GridRun {
  places: number;
  radiusM: number;
  matched: number;
  firstAnswerMs: number;
  /** Pages in some order, by what was asked. */
  sortedMs: Record<string, number>;
  otherMs: Record<string, number>;
}

type Page = Omit<Input<"gridPage">, "source">;

const SORTED: Record<string, Page> = {
  "Impressions, most first": { sort: { column: "reach", isDescending: true } },
  CPM: { sort: { column: "cpm" } },
  Vendor: { sort: { column: "vendor" } },
  Name: { sort: { column: "name" } },
  Distance: { sort: { column: "distanceM" } },
  "Nearest place": { sort: { column: "nearestPlaceName" } },
  "Rank, from row 900,000": { offset: 900_000 },
  "Price, from row 900,000": { sort: { column: "cost" }, offset: 900_000 },
  "Name, from row 900,000": { sort: { column: "name" }, offset: 900_000 },
  "Id, from row 900,000": { sort: { column: "id" }, offset: 900_000 },
};

/** Two searches of 1.8 million matches. As on a screen, the first answer has stored its join, but no page is cached. */
export async function measureGrid(): Promise<GridRun[]> {
  const caller = { actor: { role: "planner" }, origin: "" } as const;
  const runs = [];
  for (const request of [
    buildRequest({ places: 35000, radiusM: 1000 }),
    buildRequest({ places: 640, radiusM: 10 * METRES_IN.mi }),
  ]) {
    const first = await cold(() => search(request));
    const time = async (name: "gridPage" | "gridSubtotals", input: object, source = request): Promise<number> =>
      (
        await repeated(
          () => runOperation(name, { source: { search: source }, ...input }, caller),
          async () => forgetAnswers(),
        )
      ).ms;
    const sortedMs: GridRun["sortedMs"] = {};
    for (const [label, page] of Object.entries(SORTED)) sortedMs[label] = await time("gridPage", page);
    sortedMs["Price, with closeness"] = await time(
      "gridPage",
      { sort: { column: "cost" } },
      { ...request, closenessWeight: 0.5 },
    );
    const find = await cold(() => runOperation("gridPage", { source: { search: request }, find: "elm st" }, caller));
    const otherMs = { Find: find.ms, "Subtotals by market": await time("gridSubtotals", { by: "market" }) };
    const { places, matched } = first.value;
    runs.push({ places, radiusM: request.radiusM, matched, firstAnswerMs: first.ms, sortedMs, otherMs });
  }
  return runs;
}
