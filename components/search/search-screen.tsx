"use client";

import type { ReactNode } from "react";
import { ImportTray, OVER_MAP } from "../datasets/import-tray";
import { Importer } from "../datasets/importer";
import { useAreaTool } from "../filters/use-area-tool";
import { GridPanel } from "../grid/grid-panel";
import { useSelection } from "../grid/use-selection";
import { SearchMap } from "../map/search-map";
import { useMapView } from "../map/use-map-view";
import { usePlanner } from "../plan/use-planner";
import { AnswerPanel } from "../results/answer-panel";
import { MapScreen } from "../ui/map-screen";
import { chooseImported } from "./choose-imported";
import { QuestionPanel } from "./question-panel";
import { useFocus } from "./use-focus";
import { useSearch } from "./use-search";

export function SearchScreen(): ReactNode {
  const search = useSearch();
  const planner = usePlanner(search);
  const shared = { search, focus: useFocus(), planner };
  const selection = useSelection(search, planner);
  const mapView = useMapView();
  const areaTool = useAreaTool();
  return (
    <Importer
      onImported={(imported) =>
        search.change(
          chooseImported(search.url, search.datasets ?? [], imported, planner.isWanted && !!planner.url.from),
        )
      }
    >
      <MapScreen
        map={<SearchMap {...shared} mapView={mapView} areaTool={areaTool} selection={selection} />}
        question={
          <QuestionPanel
            search={search}
            planner={planner}
            onDrawPlaceArea={() => areaTool.change({ kind: "places", corners: [] })}
          />
        }
        grid={<GridPanel {...shared} selection={selection} />}
        answer={<AnswerPanel {...shared} mapView={mapView} />}
      />
      <ImportTray className={OVER_MAP} />
    </Importer>
  );
}
