import { Presentation } from "lucide-react";
import { type ReactNode, use } from "react";
import { billboardRef } from "@/lib/search-result";
import { CoverageTab } from "../coverage/coverage-tab";
import { PALETTES } from "../map/palette";
import type { MapView } from "../map/use-map-view";
import { PlanTab } from "../plan/plan-tab";
import { isCurrent, usePlanLayer } from "../plan/use-plan-data";
import type { Planner } from "../plan/use-planner";
import { pitchPlan, pitchSearch, toSlide } from "../present/pitches";
import { usePresentAddress } from "../present/use-present-address";
import type { Focus } from "../search/use-focus";
import type { Search } from "../search/use-search";
import { FirstSteps } from "../start/first-steps";
import { FailureNotice } from "../ui/failure-notice";
import { Segmented } from "../ui/segmented";
import { CardSlotContext } from "../ui/use-card-slot";
import { useIsWide } from "../ui/use-media-query";
import { useTheme } from "../ui/use-theme";
import { useVersus } from "../versus/use-versus";
import { AnswerGate } from "./answer-gate";
import { AnswerLine } from "./answer-line";
import { DataNotes } from "./data-notes";
import { ExportMenu } from "./export-menu";
import { Summary } from "./summary";
import { TABS, useTab } from "./use-tab";

interface AnswerPanelProps {
  search: Search;
  focus: Focus;
  planner: Planner;
  mapView: MapView;
}

export function AnswerPanel({ search, focus, planner, mapView }: AnswerPanelProps): ReactNode {
  const { totals, url, answer } = search;
  const [tab, setTab] = useTab();
  const { isWanted, isAsSaved, isReady, source, plan } = planner;
  const layer = usePlanLayer(source, mapView.view);
  const pitch = isWanted ? plan && pitchPlan(plan, url.units, !isReady || !isCurrent(layer)) : pitchSearch(search);
  const exported = isWanted
    ? source && isReady
      ? { plan: source }
      : undefined
    : answer && { search: { ...answer.request, snapshot: answer.ranking.snapshot } };
  const isWide = useIsWide();
  const hasCard = use(CardSlotContext)?.hasCard;
  const palette = PALETTES[useTheme()[0]];
  const presentAddress = usePresentAddress(search, isWanted ? "Plan" : undefined);
  const comparison = useVersus(search);
  const slide = toSlide(pitch, comparison);
  return (
    <>
      <div className="flex shrink-0 gap-1.5 px-3 pt-1 lg:pt-3">
        <Segmented
          label="View"
          options={TABS.map((value) => ({ value, label: value }))}
          value={tab}
          onChange={setTab}
          className="grow"
        />
        <ExportMenu
          source={exported}
          onExpired={planner.expire}
          onSlide={slide ? () => mapView.camera?.saveSlide(slide, palette) : undefined}
        />
        {isWanted && !isAsSaved ? (
          <button
            type="button"
            disabled
            className="button w-8 px-0"
            aria-label="Present"
            title="Save the plan to present it"
          >
            <Presentation />
          </button>
        ) : (
          <a className="button w-8 px-0" aria-label="Present" title="Present" href={presentAddress}>
            <Presentation />
          </a>
        )}
      </div>
      {hasCard && <AnswerLine search={search} planner={planner} />}
      <div hidden={hasCard} className="relative min-h-0 overflow-y-auto">
        <DataNotes search={search} />
        {/* A saved plan opens even when its datasets have gone. */}
        {tab === "Plan" && (!search.error || planner.url.plan !== null) ? (
          <PlanTab search={search} planner={planner} focus={focus} />
        ) : (
          <AnswerGate search={search}>
            {(given) => (
              <>
                {/* Totals over every vendor would push a comparison out of sight. */}
                {!comparison.versus && (
                  <Summary
                    answer={given}
                    totals={totals.data}
                    isBehind={search.isStale || totals.isPlaceholderData}
                    units={url.units}
                  />
                )}
                <FailureNotice error={totals.error} className="mx-3 mb-3" />
                {tab === "Coverage" && (
                  <CoverageTab
                    search={search}
                    answer={given}
                    onPickPlace={(place) => focus.selectPlace(place.key, place)}
                    onPickBillboard={(billboard) => focus.select(billboard, billboardRef(billboard))}
                  />
                )}
              </>
            )}
          </AnswerGate>
        )}
        {/* A phone keeps this room for rows, and has it above the question. */}
        {tab === "Ranking" && (isWide || !answer) && <FirstSteps search={search} className="mx-3 mb-3" />}
      </div>
    </>
  );
}
