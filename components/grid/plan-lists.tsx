import type { ReactNode } from "react";
import { PAGE_SIZE } from "@/lib/search-request";
import { UncoveredList } from "../coverage/uncovered-list";
import { ChangeTable } from "../plan/change-table";
import { usePlanPage } from "../plan/use-plan-data";
import type { BriefProps } from "../plan/use-planner";
import { usePaging } from "../results/pager";
import type { Focus } from "../search/use-focus";
import { Loaded } from "../ui/loaded";

/** A plan's uncovered places, or its changes. */
export function PlanLists({
  list,
  search,
  planner,
  focus,
}: BriefProps & { list: "uncovered" | "changes"; focus: Focus }): ReactNode {
  const { page, pager } = usePaging(JSON.stringify([planner.source, list]));
  const query = usePlanPage(planner.source, (page - 1) * PAGE_SIZE);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="min-h-0 grow basis-0 overflow-y-auto px-4 -outline-offset-2">
      <Loaded query={query} isBehind={!planner.isShown}>
        {({ changes, currency, uncovered, uncoveredCount }) =>
          list === "changes" ? (
            changes && <ChangeTable changes={changes} currencies={[currency, currency]} />
          ) : uncoveredCount === 0 ? (
            <p className="py-6 text-center text-muted">Every place is covered.</p>
          ) : (
            <div className="-mt-px">
              <UncoveredList
                places={uncovered}
                units={search.url.units}
                onPick={(place) => (planner.sharesPlaces ? focus.selectPlace(place.key, place) : focus.select(place))}
              />
              {pager(uncoveredCount)}
            </div>
          )
        }
      </Loaded>
    </div>
  );
}
