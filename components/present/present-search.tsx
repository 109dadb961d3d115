import type { ReactNode } from "react";
import { CoverageCurve } from "../coverage/coverage-curve";
import { isRefusedAs } from "../data/failures";
import { AnswerGate } from "../results/answer-gate";
import { PlacePicker } from "../search/place-picker";
import { useSearch } from "../search/use-search";
import { FailureNotice } from "../ui/failure-notice";
import { Notice } from "../ui/notice";
import { useVersus } from "../versus/use-versus";
import { VersusStory } from "../versus/versus-story";
import { Headline, PitchLayout } from "./pitch-layout";
import { pitchSearch, toSlide } from "./pitches";
import { PresentTools } from "./present-tools";
import { useCoverageMap } from "./use-coverage-map";

export function PresentSearch({ hidden }: { hidden: string }): ReactNode {
  const search = useSearch(hidden);
  const { answer, url } = search;
  const pitch = pitchSearch(search);
  const isSynthetic = pitch?.isSynthetic ?? false;
  const { map, view, camera, error } = useCoverageMap(search);
  const comparison = useVersus(search);
  const { versus } = comparison;
  const versusError = comparison.query.error ?? error;
  return (
    <PitchLayout credit={answer?.ranking.credit} map={map}>
      <PresentTools
        view={answer && { shows: { question: answer.question, versus }, units: url.units }}
        box={view?.bounds}
        slide={toSlide(pitch, comparison)}
        camera={camera}
        hidden={search.hidden ?? hidden}
      >
        <PlacePicker search={search} isSingle />
      </PresentTools>
      {isRefusedAs(search.error ?? versusError, "not-found", "invalid") ? (
        // The refusal itself names datasets, vendors and filters.
        <Notice>This search cannot be shown. Leave the presentation to see why.</Notice>
      ) : (
        <AnswerGate search={search}>
          {(given) =>
            versus ? (
              <>
                <FailureNotice error={versusError} />
                {comparison.pitch ? (
                  <VersusStory
                    pitch={comparison.pitch}
                    isSynthetic={given.ranking.synthetic}
                    isBehind={comparison.isBehind}
                    radiusM={url.radius}
                    onPick={(radius) => search.change({ radius })}
                  />
                ) : (
                  !versusError && <Headline pitch={undefined} isBehind isSynthetic={false} />
                )}
              </>
            ) : (
              <>
                <Headline pitch={pitch} isBehind={!!pitch?.isBehind} isSynthetic={isSynthetic} />
                <CoverageCurve search={search} answer={given} className="h-24 lg:h-[26vh]" />
              </>
            )
          }
        </AnswerGate>
      )}
    </PitchLayout>
  );
}
