import type { ReactNode } from "react";
import { mapRequests } from "@/lib/map-data";
import { CoverageCurve } from "../coverage/coverage-curve";
import { isRefusedAs } from "../data/failures";
import { useOperation } from "../data/use-operation";
import { useCameraMoves } from "../map/use-camera-moves";
import { useUncoveredPoints } from "../map/use-campaign-layers";
import { useMapView } from "../map/use-map-view";
import { AnswerGate } from "../results/answer-gate";
import { PlacePicker } from "../search/place-picker";
import { useFocus } from "../search/use-focus";
import { useSearch } from "../search/use-search";
import { Notice } from "../ui/notice";
import { CoverageMap } from "./coverage-map";
import { Headline, PitchLayout } from "./pitch-layout";
import { pitchSearch } from "./pitches";
import { PresentTools } from "./present-tools";

export function PresentSearch({ hidden }: { hidden: string }): ReactNode {
  const search = useSearch(hidden);
  const { answer, url } = search;
  const pitch = pitchSearch(search);
  const isSynthetic = pitch?.isSynthetic ?? false;
  const mapView = useMapView({ hasPanels: false });
  useCameraMoves(mapView, answer, useFocus());

  const requests = answer && mapView.view && mapRequests(answer.question, mapView.view.block);
  const matches = useOperation("mapMatches", requests?.matches);
  const layers = {
    matches: matches.data,
    places: useOperation("mapPlaces", requests?.places).data,
    uncovered: useUncoveredPoints(answer?.question, mapView.view),
  };
  return (
    <PitchLayout
      map={
        <CoverageMap
          {...layers}
          mapView={mapView}
          radiusM={answer?.request.radiusM}
          units={url.units}
          isLoading={matches.isFetching}
          question={answer?.question}
          isDemo={isSynthetic}
        />
      }
    >
      <PresentTools
        view={answer && { shows: { question: answer.question }, units: url.units }}
        pitch={pitch}
        layers={layers}
        camera={mapView.camera}
        hidden={search.hidden ?? hidden}
      >
        <PlacePicker search={search} isSingle />
      </PresentTools>
      {isRefusedAs(search.error, "not-found", "invalid") ? (
        // The refusal itself names datasets and filters.
        <Notice>This search cannot be shown. Leave the presentation to see why.</Notice>
      ) : (
        <AnswerGate search={search}>
          {(given) => (
            <>
              <Headline pitch={pitch} isBehind={!!pitch?.isBehind} isSynthetic={isSynthetic} />
              <CoverageCurve search={search} answer={given} className="h-24 lg:h-[26vh]" />
            </>
          )}
        </AnswerGate>
      )}
    </PitchLayout>
  );
}
