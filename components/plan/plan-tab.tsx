import { type ReactNode, useState } from "react";
import { idleNotes } from "@/lib/billboard-choice";
import { explainNoMatch } from "@/lib/explain-no-match";
import { counted, formatCount, formatMoney } from "@/lib/format";
import type { PlanPage } from "@/lib/plan";
import { INEXACT_PLAN } from "@/lib/plan";
import { PAGE_SIZE } from "@/lib/search-request";
import { billboardRef } from "@/lib/search-result";
import { UncoveredList } from "../coverage/uncovered-list";
import { usePaging } from "../results/pager";
import type { Focus } from "../search/use-focus";
import type { Search } from "../search/use-search";
import { Curve } from "../ui/curve";
import { FailureNotice } from "../ui/failure-notice";
import { Figure } from "../ui/figure";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/notice";
import { Segmented } from "../ui/segmented";
import { BillboardChoices } from "./billboard-choices";
import { PlanControls } from "./plan-controls";
import { boundText, figureTexts } from "./plan-figures";
import { PlanHeading } from "./plan-heading";
import { usePlanPage } from "./use-plan-data";
import type { Planner } from "./use-planner";

export function PlanTab({ search, planner, focus }: { search: Search; planner: Planner; focus: Focus }): ReactNode {
  const { url, change, source, failure } = planner;
  const [list, setList] = useState<"billboards" | "uncovered">("billboards");
  const { page, pager } = usePaging(JSON.stringify([source, list]));
  const query = usePlanPage(source, (page - 1) * PAGE_SIZE);
  const { answer, totals } = search;
  const noMatch =
    answer &&
    totals.data?.matched === 0 &&
    !totals.isPlaceholderData &&
    explainNoMatch(answer.request, { ...totals.data, places: answer.ranking.places });
  const currency = query.data?.currency ?? search.answer?.ranking.currency ?? "";

  const result = (plan: PlanPage): ReactNode => (
    <>
      <dl className="grid grid-cols-2 gap-2">
        {figureTexts(plan).map(([label, value]) => (
          <Figure key={label} label={label} value={value} />
        ))}
      </dl>
      {plan.exact ? (
        <p className="text-xs text-muted">{boundText(plan, url.goal)}</p>
      ) : (
        <Notice className="text-xs">{INEXACT_PLAN}</Notice>
      )}
      {noMatch && plan.billboardCount === 0 && <Notice className="text-xs">{noMatch}</Notice>}
      {idleNotes(plan).map((note) => (
        <Notice key={note} className="text-xs">
          {note}
        </Notice>
      ))}
      {plan.curve.length > 2 && (
        <Curve
          label="Coverage against budget"
          className="h-20"
          points={plan.curve.map(({ budget, covered }) => ({ x: budget, y: covered / plan.places }))}
          marker={{ x: plan.cost, y: plan.placesCovered / plan.places }}
          ticks={[0.2, 0.5, 0.85].map((share) =>
            Number(
              ((plan.curve[0]?.budget ?? 0) * (1 - share) + share * (plan.curve.at(-1)?.budget ?? 0)).toPrecision(2),
            ),
          )}
          format={(amount) => formatMoney(amount, currency, "compact")}
          onPick={(budget) => budget > 0 && change({ budget })}
          picksOnRelease
        />
      )}
      <Segmented
        label="Plan lists"
        options={
          [
            { value: "billboards", label: counted(plan.billboardCount, "billboard") },
            { value: "uncovered", label: `${formatCount(plan.uncoveredCount)} uncovered` },
          ] as const
        }
        value={list}
        onChange={setList}
      />
      {list === "uncovered" ? (
        <UncoveredList
          places={plan.uncovered}
          units={search.url.units}
          onPick={(place) => (planner.sharesPlaces ? focus.selectPlace(place.key, place) : focus.select(place))}
        />
      ) : (
        <ul aria-label="Planned billboards" className="-mx-4">
          {plan.billboards.map((billboard) => (
            <li key={billboardRef(billboard)} className="flex items-center gap-2 border-t border-line py-1.5 pr-2 pl-4">
              <button
                type="button"
                className="min-w-0 flex-1 text-left"
                onClick={() => focus.select(billboard, billboardRef(billboard))}
              >
                <span className="block truncate font-medium">{billboard.name || billboard.id}</span>
                <span className="block truncate text-xs text-muted">
                  {[
                    counted(billboard.serves, "place"),
                    url.weeks !== 4 && formatMoney(billboard.price, currency),
                    billboard.format,
                    billboard.market,
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </button>
              <BillboardChoices billboard={billboard} planner={planner} currency={currency} />
            </li>
          ))}
        </ul>
      )}
      {pager(list === "uncovered" ? plan.uncoveredCount : plan.billboardCount)}
    </>
  );

  return (
    <div className="space-y-3 px-4 pt-3 lg:min-h-0 lg:overflow-y-auto">
      <PlanHeading planner={planner} question={search.request} />
      <PlanControls planner={planner} currency={currency} question={search.answer?.question} />
      {failure ? null : url.budget === null ? (
        <p className="pb-4 text-muted">
          Type a budget, and Nearboard picks the billboards that cover the most places for it.
        </p>
      ) : planner.error ? (
        <FailureNotice error={planner.error} className="mb-3" />
      ) : (
        <Loaded
          query={query}
          isBehind={!planner.isReady}
          waiting={url.plan && (!planner.saved || planner.isAsSaved) ? "Opening…" : "Solving…"}
        >
          {result}
        </Loaded>
      )}
    </div>
  );
}
