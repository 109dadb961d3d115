"use client";

import { ImageDown, X } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { formatCount, formatShare } from "@/lib/format";
import { PLAN_URL } from "@/lib/plan-url";
import { CoverageCurve } from "../coverage/coverage-curve";
import { PALETTES } from "../map/palette";
import { useCameraMoves } from "../map/use-camera-moves";
import { useMapView } from "../map/use-map-view";
import { AnswerGate } from "../results/answer-gate";
import { SyntheticBadge } from "../results/summary";
import { PlacePicker } from "../search/place-picker";
import { useFocus } from "../search/use-focus";
import { useSearch } from "../search/use-search";
import { useTheme } from "../ui/use-theme";
import { PresentMap } from "./present-map";
import { keyOf, titleOf, usePitch } from "./use-pitch";

/** For a meeting: the headline, the map and the curve, with no engineering control and no rate. */
export function PresentScreen(): ReactNode {
  const search = useSearch();
  const [{ plan, revision }] = useQueryStates(PLAN_URL);
  const source = plan === null ? undefined : { saved: plan, revision: revision ?? undefined };
  const pitch = usePitch(search, source);
  const palette = PALETTES[useTheme()[0]];
  const mapView = useMapView({ hasPanels: false });
  useCameraMoves(mapView, search.answer, useFocus());
  const isSynthetic = search.answer?.ranking.synthetic ?? false;
  return (
    <main className="flex min-h-dvh flex-col bg-panel lg:h-dvh lg:flex-row">
      <div className="flex flex-col gap-[2.2vh] p-5 text-base lg:w-[34vw] lg:overflow-y-auto lg:p-[2.6vw] lg:text-[1.25vw]">
        <div className="flex items-center gap-2 text-[13px]">
          <div className="grow">{!source && <PlacePicker search={search} isSingle />}</div>
          <button
            type="button"
            className="icon-button"
            aria-label="Save a picture"
            title="Save a picture"
            disabled={!pitch || pitch.isBehind}
            onClick={() =>
              pitch &&
              mapView.camera?.saveSlide(
                { title: titleOf(pitch), subtitle: pitch.support, key: keyOf(palette, !!source, true), isSynthetic },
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
            onClick={() => location.assign(source ? "/plans" : `/${location.search}`)}
          >
            <X />
          </button>
        </div>
        <AnswerGate search={search}>
          {(answer) => (
            <>
              <div
                aria-busy={!pitch || pitch.isBehind}
                className="space-y-[0.8em] transition-opacity delay-100 aria-busy:opacity-50 lg:my-auto"
              >
                {isSynthetic && <SyntheticBadge />}
                <h1 aria-live="polite" className="text-[1.55em] leading-tight tracking-tight">
                  <span className="block text-[1.9em] font-semibold">
                    <span className="text-place">{pitch ? formatCount(pitch.covered) : "…"}</span> of{" "}
                    {formatCount(pitch?.places ?? answer.ranking.places)}
                  </span>{" "}
                  {pitch?.claim}
                </h1>
                {pitch && (
                  <p className="text-muted">
                    {formatShare(pitch.covered, pitch.places)} covered · {pitch.support}
                  </p>
                )}
              </div>
              {!source && <CoverageCurve search={search} answer={answer} className="h-24 lg:h-[26vh]" />}
            </>
          )}
        </AnswerGate>
      </div>
      <div className="relative min-h-[50dvh] grow">
        <PresentMap search={search} source={source} mapView={mapView} palette={palette} />
      </div>
    </main>
  );
}
