import { rootRing } from "@/lib/geo/ring";
import type { Circles } from "../../conditions/circles";
import type { StoredDataset } from "../../datasets/catalogue";
import { openTree } from "../../datasets/cell-tree/open-tree";
import { chooseWalk, type Walk } from "../choose-strategy";
import type { Scope } from "../scope";
import { flagRows } from "./row-flags";
import type { Tree } from "./tree-sql";
import { matchedRuns } from "./walk-circles";

/** The dataset's tree, with flags for the rows that the scope lets take part. */
export async function prepareWalk(scope: Scope, dataset: StoredDataset, walk: Walk): Promise<Tree> {
  const { version, importedRows } = dataset;
  const { uncrowdedResolution } = await openTree(dataset);
  const bare = (circles: Circles, { depth, settlesFirst }: Walk): Tree => ({
    ...{ version, importedRows, settlesFirst, bounds: [] },
    depth: Math.max(depth, uncrowdedResolution - rootRing(circles.widestM).resolution),
  });
  return {
    ...bare(scope.circles, walk),
    bounds: scope.conditions.flatMap((condition) => (condition.kind === "bounds" ? [condition.bounds] : [])),
    flags: await flagRows(
      dataset,
      scope.conditions.filter(({ kind }) => kind !== "bounds"),
      scope.exclusions.map((circles) => matchedRuns(bare(circles, chooseWalk(circles)), circles)),
    ),
  };
}
