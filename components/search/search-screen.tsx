"use client";

import type { ReactNode } from "react";
import { Importer } from "../datasets/importer";
import { useAreaTool } from "../filters/use-area-tool";
import { SearchMap } from "../map/search-map";
import { useMapView } from "../map/use-map-view";
import { usePlanner } from "../plan/use-planner";
import { AnswerPanel } from "../results/answer-panel";
import { MapScreen } from "../ui/map-screen";
import { QuestionPanel } from "./question-panel";
import { showImported } from "./show-imported";
import { useFocus } from "./use-focus";
import { useSearch } from "./use-search";

export function SearchScreen(): ReactNode {
  const search = useSearch();
  const shared = { search, focus: useFocus(), planner: usePlanner(search) };
  const mapView = useMapView();
  const areaTool = useAreaTool();
  return (
    <Importer onImported={(dataset) => showImported(search, dataset)}>
      <MapScreen
        map={<SearchMap {...shared} mapView={mapView} areaTool={areaTool} />}
        question={
          <QuestionPanel search={search} onDrawPlaceArea={() => areaTool.change({ kind: "places", corners: [] })} />
        }
        answer={<AnswerPanel {...shared} mapView={mapView} />}
      />
    </Importer>
  );
}
