import { FINEST_ROOT, rootRing } from "@/lib/geo/ring";
import type { SelectOptions } from "../../clickhouse/select";
import type { Circles } from "../../conditions/circles";
import type { StoredDataset } from "../../datasets/catalogue";
import { openTree } from "../../datasets/cell-tree/open-tree";
import { cachedTable, findCachedTable } from "../../datasets/scratch-cache";
import { chooseWalk, type Strategy } from "../choose-strategy";
import type { Scope } from "../scope";
import { flagRows, wordsTable } from "./row-sets";
import type { Tree } from "./tree-sql";
import { wordsInCircles } from "./walk-circles";

export interface WalkOptions extends SelectOptions {
  /** Stores the rows in the circles, so that the next query need not walk. */
  stores?: boolean;
}

/** The dataset's tree, with flags for the rows that the scope lets take part. */
export async function prepareWalk(
  scope: Scope,
  dataset: StoredDataset,
  strategy: Strategy,
  { stores, ...options }: WalkOptions,
): Promise<Tree> {
  const { version, importedRows } = dataset;
  const { uncrowdedResolution } = await openTree(dataset);
  const fitTree = (circles: Circles, { depth, walk }: Pick<Strategy, "depth" | "walk">): Tree => ({
    ...{ version, importedRows, bounds: [] },
    depth: Math.max(depth, uncrowdedResolution - rootRing(circles.widestM).resolution),
    // Every circle would go through a crowd of billboards on one spot again.
    walk: walk === "apart" && uncrowdedResolution > FINEST_ROOT ? "together" : walk,
  });
  const tree = fitTree(scope.circles, strategy);
  const recipe = wordsTable(wordsInCircles(tree, scope.circles));
  const [inCircles, flags] = await Promise.all([
    stores && strategy.sharesJoin ? cachedTable(recipe, options) : findCachedTable(recipe),
    flagRows(
      dataset,
      scope.conditions.filter(({ kind }) => kind !== "bounds"),
      scope.exclusions.map((circles) => wordsInCircles(fitTree(circles, chooseWalk(circles)), circles)),
      options,
    ),
  ]);
  const bounds = scope.conditions.flatMap((condition) => (condition.kind === "bounds" ? [condition.bounds] : []));
  return { ...tree, bounds, inCircles, flags };
}
