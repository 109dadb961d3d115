import type { ReactNode } from "react";
import { formatCount } from "@/lib/format";
import type { PlanChange, SavedPlan } from "@/lib/plan";
import { useDatasets } from "../data/use-datasets";
import { useRouteQuery } from "../data/use-route-query";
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
  const versions = useDatasets().data?.map((dataset) => [dataset.version, dataset.revision]);
  const { data: changes = [] } = useRouteQuery<PlanChange[]>(
    "/api/plans/changes",
    versions && { id, revision, versions },
  );
  if (changes.length === 0) return null;
  return (
    <Notice className="text-xs">
      <details open={changes.length <= 5}>
        <summary className="font-semibold">
          The data has changed since this plan was saved. It keeps its own billboards and prices.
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
