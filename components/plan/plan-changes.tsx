import type { ReactNode } from "react";
import { formatCount } from "@/lib/format";
import type { SavedPlan } from "@/lib/saved-plan";
import { useDatasets } from "../data/use-datasets";
import { useOperation } from "../data/use-operation";
import { Notice } from "../ui/notice";

const SHOWN = 200;

/** What has happened to a saved plan's billboards since. Nothing, if nothing has. */
export function PlanChanges({
  saved: { id, revision },
  children,
}: {
  saved: SavedPlan;
  children?: ReactNode;
}): ReactNode {
  const versions = useDatasets().datasets?.map((dataset) => [dataset.version, dataset.revision]);
  const { data: changes = [] } = useOperation("planChanges", versions && { id, revision }, { dependsOn: versions });
  if (changes.length === 0) return null;
  return (
    <Notice className="text-xs">
      <details open={changes.length <= 5}>
        <summary className="font-semibold">
          The data has changed since this plan was saved. It keeps its own billboards, places and prices.
        </summary>
        <ul>
          {changes.slice(0, SHOWN).map((change) => (
            <li key={change.id + change.change}>
              {change.id}: {change.change}
            </li>
          ))}
          {changes.length > SHOWN && <li>…and {formatCount(changes.length - SHOWN)} more.</li>}
        </ul>
      </details>
      {children}
    </Notice>
  );
}
