import { type ReactNode, useState } from "react";
import type { UncoveredPlace } from "@/lib/coverage";
import { explainNoMatch } from "@/lib/explain-no-match";
import { counted, formatCount } from "@/lib/format";
import type { PlanPage } from "@/lib/plan";
import { PAGE_SIZE } from "@/lib/search-request";
import { UncoveredList } from "../coverage/uncovered-list";
import { usePaging } from "../results/pager";
import type { Focus } from "../search/use-focus";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/notice";
import { Segmented } from "../ui/segmented";
import { useIsWide } from "../ui/use-media-query";
import { ChangeTable } from "./change-table";
import { BudgetFields } from "./money-controls";
import { PlanFailure } from "./plan-failure";
import { PlanHeading } from "./plan-heading";
import { PlanSummary } from "./plan-summary";
import { PlannedList } from "./planned-list";
import { usePlanPage } from "./use-plan-data";
import type { BriefProps } from "./use-planner";

type List = "billboards" | "uncovered" | "changes";

export function PlanTab({ search, planner, focus }: BriefProps & { focus: Focus }): ReactNode {
  const { url, source, failure } = planner;
  const isWide = useIsWide();
  const { count = 0, repriced = [] } = planner.plan?.changes ?? {};
  const changesLabel = count > 0 ? counted(count, "change") : repriced.length > 0 && `${repriced.length} repriced`;
  const [chosen, setChosen] = useState<List>();
  // A saved revision opens on its changes. One in the making opens on the billboards, to reject or approve them.
  const wanted = chosen ?? (planner.isAsSaved ? "changes" : "billboards");
  const list = wanted === "changes" && !changesLabel ? "billboards" : wanted;
  const { page, pager } = usePaging(JSON.stringify([source, list]));
  const query = usePlanPage(source, (page - 1) * PAGE_SIZE);
  const { answer, totals } = search;
  const noMatch =
    answer &&
    totals.data?.matched === 0 &&
    !totals.isPlaceholderData &&
    explainNoMatch(answer.request, { ...totals.data, places: answer.ranking.places });
  const pick = (place: UncoveredPlace): void =>
    planner.sharesPlaces ? focus.selectPlace(place.key, place) : focus.select(place);

  const result = (plan: PlanPage): ReactNode => (
    <>
      <PlanSummary plan={plan} planner={planner} onPick={pick} />
      {noMatch && plan.billboardCount === 0 && <Notice className="text-xs">{noMatch}</Notice>}
      <Segmented<List>
        label="Plan lists"
        options={[
          { value: "billboards", label: counted(plan.billboardCount, "billboard") },
          { value: "uncovered", label: `${formatCount(plan.uncoveredCount)} uncovered` },
          ...(changesLabel ? [{ value: "changes" as const, label: changesLabel }] : []),
        ]}
        value={list}
        onChange={setChosen}
      />
      {list === "billboards" && <PlannedList plan={plan} planner={planner} focus={focus} />}
      {list === "uncovered" && <UncoveredList places={plan.uncovered} units={search.url.units} onPick={pick} />}
      {list === "changes"
        ? plan.changes && <ChangeTable changes={plan.changes} currencies={[plan.currency, plan.currency]} />
        : pager(list === "uncovered" ? plan.uncoveredCount : plan.billboardCount)}
    </>
  );

  return (
    <div className="space-y-2.5 px-4 pt-3 lg:min-h-0 lg:overflow-y-auto">
      <PlanHeading planner={planner} question={search.request} />
      {/* A phone shows the brief on another tab. */}
      {!isWide && <BudgetFields search={search} planner={planner} />}
      {failure ? null : url.budget === null ? (
        <p className="pb-4 text-muted">
          Type a budget{isWide && " in the brief, on the left"}, and Nearboard picks the billboards that cover the most
          places for it.
        </p>
      ) : planner.error ? (
        <PlanFailure error={planner.error} planner={planner} />
      ) : (
        <Loaded
          query={query}
          isBehind={!planner.isShown}
          waiting={url.plan && (!planner.saved || planner.isAsSaved) ? "Opening…" : "Solving…"}
        >
          {result}
        </Loaded>
      )}
    </div>
  );
}
