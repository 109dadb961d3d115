"use client";

import type { ReactNode } from "react";
import { ImportTray, OVER_MAP } from "../datasets/import-tray";
import { Importer } from "../datasets/importer";
import { useMapView } from "../map/use-map-view";
import { AnswerGate } from "../results/answer-gate";
import { chooseImported, joinsSearch } from "../search/choose-imported";
import { QuestionPanel } from "../search/question-panel";
import { useSearch } from "../search/use-search";
import { MapScreen } from "../ui/map-screen";
import { LabMap } from "./lab-map";
import { LabPanel } from "./lab-panel";
import { useLab } from "./use-lab";
import { useProbeMoves } from "./use-probe-moves";

export function LabScreen(): ReactNode {
  const search = useSearch();
  const lab = useLab(search.answer);
  const mapView = useMapView();
  const go = useProbeMoves(search, lab, mapView);
  const { url, datasets = [] } = search;
  return (
    <Importer
      onImported={(imported) =>
        search.change(chooseImported(url, datasets, imported, joinsSearch(url, datasets, imported)))
      }
    >
      <MapScreen
        map={<LabMap search={search} lab={lab} mapView={mapView} onGo={go} />}
        question={<QuestionPanel search={search} />}
        answer={
          <AnswerGate search={search}>
            {(given) => <LabPanel search={search} answer={given} lab={lab} onGo={go} />}
          </AnswerGate>
        }
      />
      <ImportTray className={OVER_MAP} />
    </Importer>
  );
}
