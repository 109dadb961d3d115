"use client";

import type { ReactNode } from "react";
import { isOnDemo } from "@/lib/first-choice";
import { WITHOUT_BRIEF } from "@/lib/plan-url";
import { ImportTray, OVER_MAP } from "../datasets/import-tray";
import { Importer } from "../datasets/importer";
import { useAreaTool } from "../filters/use-area-tool";
import { GridPanel } from "../grid/grid-panel";
import { useSelection } from "../grid/use-selection";
import { SearchMap } from "../map/search-map";
import { useMapView } from "../map/use-map-view";
import { usePlanner } from "../plan/use-planner";
import { AnswerPanel } from "../results/answer-panel";
import { useTab } from "../results/use-tab";
import { MapScreen } from "../ui/map-screen";
import { chooseImported, type Imported, joinsSearch } from "./choose-imported";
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
  const [, setTab] = useTab();
  function show(imported: Imported[]): void {
    const { url, datasets = [] } = search;
    // A brief for the demo does not apply to the user's own files.
    const leavesBrief = !!isOnDemo(datasets, url) && (planner.url.budget !== null || planner.url.plan !== null);
    if (leavesBrief) {
      planner.change(WITHOUT_BRIEF);
      setTab("Ranking");
    }
    const isRevising = !leavesBrief && planner.isWanted && !!planner.url.from;
    search.change({
      ...(leavesBrief && { start: null, weeks: null }),
      ...chooseImported(url, datasets, imported, isRevising || joinsSearch(url, datasets, imported)),
    });
  }
  return (
    <Importer onImported={show}>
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
