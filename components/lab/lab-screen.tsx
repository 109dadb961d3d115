"use client";

import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import { zoomFor } from "@/lib/geo/mercator";
import { ImportTray, OVER_MAP } from "../datasets/import-tray";
import { Importer } from "../datasets/importer";
import { useMapView } from "../map/use-map-view";
import { AnswerGate } from "../results/answer-gate";
import { chooseImported } from "../search/choose-imported";
import { QuestionPanel } from "../search/question-panel";
import { useSearch } from "../search/use-search";
import { MapScreen } from "../ui/map-screen";
import { LabMap } from "./lab-map";
import { LabPanel } from "./lab-panel";
import { useLab } from "./use-lab";

export function LabScreen(): ReactNode {
  const search = useSearch();
  const { answer } = search;
  const lab = useLab(answer);
  const mapView = useMapView();
  const { camera } = mapView;

  function go({ lat, lon }: LatLon): void {
    lab.change({ probe: { lat, lon } });
    camera?.flyTo({ lat, lon, zoom: zoomFor(lat, search.url.radius, Math.min(170, innerWidth / 4)) });
  }

  // It opens on the probe in the URL, or else on the place nearest the best billboard.
  const open = useEffectEvent(() => {
    const start = lab.probe ?? answer?.ranking.billboards[0]?.nearestPlaceAt;
    if (start && !(lab.probe && mapView.initial)) go(start);
  });
  const isReady = !!camera && !!answer;
  useEffect(() => {
    if (isReady) open();
  }, [isReady]);

  return (
    <Importer onImported={(imported) => search.change(chooseImported(search.url, search.datasets ?? [], imported))}>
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
