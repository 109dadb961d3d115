"use client";

import { ImageDown, X } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useMemo } from "react";
import { type BillboardLayer, mapRequests, type PlaceLayer } from "@/lib/map-data";
import { SHOWN_IN_PRESENT, titleOf } from "@/lib/pitch";
import { PLAN_URL } from "@/lib/plan-url";
import { isRefusal } from "@/lib/refusal";
import { parseSearchQuery } from "@/lib/search-url";
import { CoverageCurve } from "../coverage/coverage-curve";
import { useRouteQuery } from "../data/use-route-query";
import { ShareButton } from "../links/share-button";
import { PALETTES } from "../map/palette";
import { useCameraMoves } from "../map/use-camera-moves";
import { useCampaignPoints } from "../map/use-campaign-layers";
import { useFirstFrame } from "../map/use-first-frame";
import { useMapView } from "../map/use-map-view";
import { AnswerGate } from "../results/answer-gate";
import { PlacePicker } from "../search/place-picker";
import { useFocus } from "../search/use-focus";
import { useSearch } from "../search/use-search";
import { Notice } from "../ui/notice";
import { useTheme } from "../ui/use-theme";
import { CoverageMap } from "./coverage-map";
import { Headline, PitchLayout } from "./pitch-layout";
import { keyOf, usePitch, usePlanPage } from "./use-pitch";

/**
 * For a meeting: the headline, the map and the curve, with no engineering control and no rate.
 * `hidden` is the query that its address stands for.
 */
export function PresentScreen({ hidden }: { hidden: string }): ReactNode {
  // A ring that misses billboards would make the headline false.
  const search = useSearch(useMemo(() => ({ ...parseSearchQuery(hidden), resolution: null, k: null }), [hidden]));
  const { answer, url } = search;
  const [{ plan: id, revision }] = useQueryStates(PLAN_URL);
  const saved = id !== null && revision !== null ? { id, revision } : undefined;
  const source = saved && { saved: saved.id, revision: saved.revision };
  const pitch = usePitch(search, source);
  const palette = PALETTES[useTheme()[0]];
  const mapView = useMapView({ hasPanels: false });
  useCameraMoves(mapView, source ? undefined : answer, useFocus());
  const plan = usePlanPage(source).data;
  useFirstFrame(mapView, plan);
  const isSynthetic = pitch?.isSynthetic ?? false;
  const shows = saved ? { plan: saved } : answer && { question: answer.question };
  const headline = <Headline pitch={pitch} isBehind={!!pitch?.isBehind} isSynthetic={isSynthetic} />;

  const requests = answer && mapView.view && mapRequests(answer.question, mapView.view.block);
  const matches = useRouteQuery<BillboardLayer>("/api/map/matches", source ? undefined : requests?.matches);
  const places = useRouteQuery<PlaceLayer>("/api/map/places", requests?.places);
  const campaign = useCampaignPoints(answer?.question, source, mapView.view);
  const map = (
    <CoverageMap
      {...campaign}
      places={places.data}
      matches={matches.data}
      mapView={mapView}
      radiusM={plan?.asked.radiusM ?? answer?.request.radiusM}
      units={url.units}
      isLoading={matches.isFetching}
      question={answer?.question}
      isDemo={isSynthetic}
    />
  );

  return (
    <PitchLayout map={map}>
      <div className="flex items-center gap-2 text-[13px]">
        <div className="grow">{!source && <PlacePicker search={search} isSingle />}</div>
        {shows && pitch && <ShareButton view={{ shows, units: url.units }} label={titleOf(pitch)} />}
        <button
          type="button"
          className="icon-button"
          aria-label="Save a picture"
          title="Save a picture"
          disabled={!pitch || pitch.isBehind}
          onClick={() =>
            pitch &&
            mapView.camera?.saveSlide(
              {
                title: titleOf(pitch),
                subtitle: pitch.support,
                key: keyOf(palette, !!source, true, { matches: matches.data, places: places.data }),
                isSynthetic,
              },
              palette,
            )
          }
        >
          <ImageDown />
        </button>
        <button
          type="button"
          className="icon-button"
          aria-label="Leave the presentation"
          title="Leave"
          onClick={() => location.assign(searchAddress(hidden))}
        >
          <X />
        </button>
      </div>
      {/* A saved plan is shown even when its datasets have gone. */}
      {source ? (
        headline
      ) : isRefusal(search.error) && ["not-found", "invalid"].includes(search.error.code) ? (
        // The refusal itself names datasets and filters.
        <Notice>This search cannot be shown. Leave the presentation to see why.</Notice>
      ) : (
        <AnswerGate search={search}>
          {(given) => (
            <>
              {headline}
              <CoverageCurve search={search} answer={given} className="h-24 lg:h-[26vh]" />
            </>
          )}
        </AnswerGate>
      )}
    </PitchLayout>
  );
}

function searchAddress(hidden: string): string {
  const shown = [...new URLSearchParams(location.search)].filter(([key]) => SHOWN_IN_PRESENT.includes(key));
  return `/?${hidden}&${new URLSearchParams(shown)}`;
}
