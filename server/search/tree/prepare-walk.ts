import type { SelectOptions } from "../../clickhouse/select";
import type { StoredDataset } from "../../datasets/catalogue";
import { openTree } from "../../datasets/cell-tree/open-tree";
import { cachedTable, findCachedTable } from "../../datasets/scratch-cache";
import { chooseWalk, type Strategy, type WalkPlan } from "../choose-strategy";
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
  await openTree(dataset);
  const planTree = (plan: WalkPlan): Tree => ({ ...plan, version, importedRows, bounds: [] });
  const tree = planTree(strategy);
  const recipe = wordsTable(wordsInCircles(tree, scope.circles));
  const [inCircles, flags] = await Promise.all([
    stores && strategy.sharesJoin ? cachedTable(recipe, options) : findCachedTable(recipe),
    flagRows(
      dataset,
      scope.conditions.filter(({ kind }) => kind !== "bounds"),
      scope.exclusions.map((circles) => wordsInCircles(planTree(chooseWalk(scope, circles)), circles)),
      options,
    ),
  ]);
  const bounds = scope.conditions.flatMap((condition) => (condition.kind === "bounds" ? [condition.bounds] : []));
  return { ...tree, bounds, inCircles, flags };
}
