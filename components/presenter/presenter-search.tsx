"use client";

import { Presentation } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, use } from "react";
import type { UncoveredPlace } from "@/lib/coverage";
import { padBounds } from "@/lib/geo/bounds";
import { WAS_BRIEF } from "@/lib/presented-query";
import { CoverageTab } from "../coverage/coverage-tab";
import { MapBoundary } from "../map/map-boundary";
import { Headline } from "../present/pitch-layout";
import { pitchSearch } from "../present/pitches";
import { useCoverageMap } from "../present/use-coverage-map";
import { usePresentAddress } from "../present/use-present-address";
import { ServerSettings } from "../providers";
import { DatasetPicker } from "../search/dataset-picker";
import { PlacePicker } from "../search/place-picker";
import { RadiusSlider, UnitsSwitch } from "../search/radius-control";
import { type Search, useSearch } from "../search/use-search";
import { AppHeader } from "../ui/app-header";
import { DataCredit } from "../ui/data-credit";
import { FailureNotice } from "../ui/failure-notice";
import { Notice } from "../ui/notice";
import { Section } from "../ui/section";
import { useVersus } from "../versus/use-versus";
import { CarriedConditions } from "./carried-conditions";

/** The Search page for someone who may see no rate: the question, its coverage and the way to Present. */
export function PresenterSearch(): ReactNode {
  const search = useSearch();
  const { url, change, answer } = search;
  const { map, camera, error } = useCoverageMap(search);
  const { versus } = useVersus(search);
  const pitch = pitchSearch(search);
  const presentAddress = usePresentAddress(search, "Coverage");
  const wasBrief = useSearchParams().has(WAS_BRIEF);
  const failure = search.error ?? search.totals.error ?? error;
  const showPlace = ({ lat, lon, radiusM = url.radius }: UncoveredPlace): void =>
    camera?.fit(padBounds({ west: lon, east: lon, south: lat, north: lat }, 2 * radiusM));
  return (
    <main className="flex min-h-dvh flex-col bg-panel lg:h-dvh lg:flex-row">
      <div className="shrink-0 border-line lg:w-76 lg:overflow-y-auto lg:border-r">
        <AppHeader />
        <Section title="Coverage of">
          <PlacePicker search={search} />
          <DatasetPicker search={search} />
          <CarriedConditions search={search} />
        </Section>
        <Section title="Distance" aside={<UnitsSwitch search={search} />}>
          <RadiusSlider label="Radius" value={url.radius} units={url.units} onChange={(radius) => change({ radius })} />
        </Section>
        <p className="border-t border-line p-3 text-xs break-words text-muted max-lg:hidden">
          You are signed in as {use(ServerSettings).viewer.name}, a presenter, so rates and planning are hidden. An
          admin can change your role.
        </p>
      </div>
      <div className="relative min-h-[75dvh] grow max-lg:order-1">
        <MapBoundary>{map}</MapBoundary>
      </div>
      <section
        aria-label="Answer"
        className="shrink-0 border-line max-lg:contents lg:w-84 lg:overflow-y-auto lg:border-l"
      >
        <FailureNotice error={failure} className="m-3" />
        {!failure && !answer && <Waiting search={search} />}
        {!failure && answer && (
          <>
            <div className="space-y-3 p-3">
              {wasBrief && (
                <Notice className="text-xs">
                  That address was for a plan that has not been saved. These figures are for all billboards in range,
                  and not for the plan. Ask its planner to save it.
                </Notice>
              )}
              <a className="button button-primary w-full" href={presentAddress}>
                <Presentation /> Present
              </a>
              {!versus && (
                <Headline pitch={pitch} level={2} isBehind={!!pitch?.isBehind} isSynthetic={answer.ranking.synthetic} />
              )}
              <DataCredit credit={answer.ranking.credit} />
            </div>
            <div className="max-lg:order-2">
              <CoverageTab search={search} answer={answer} onPickPlace={showPlace} />
            </div>
          </>
        )}
      </section>
    </main>
  );
}

function Waiting({ search: { datasets, url } }: { search: Search }): ReactNode {
  const isChosen = !datasets || (url.billboards.length > 0 && url.places !== null);
  return (
    <p role="status" className="p-4 text-muted">
      {isChosen ? "Searching…" : "Choose billboards and places. If there are none, ask a planner to import them."}
    </p>
  );
}
