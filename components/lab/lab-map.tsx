import type { PickingInfo } from "@deck.gl/core";
import { cellToLatLng, getResolution, isValidCell, latLngToCell } from "h3-js";
import { type ReactNode, useMemo, useState } from "react";
import { type LatLon, roundedPoint } from "@/lib/geo/bounds";
import { RESOLUTIONS } from "@/lib/geo/ring";
import type { InspectedBillboard } from "@/lib/lab";
import { mapRequests } from "@/lib/map-data";
import { formatLength } from "@/lib/units";
import { useOperation } from "../data/use-operation";
import { DraggableMarker } from "../map/draggable-marker";
import { placesLayer } from "../map/layers/places-layer";
import { MapCanvas } from "../map/map-canvas";
import { MapFrame } from "../map/map-frame";
import { PALETTES } from "../map/palette";
import { searchTooltip } from "../map/search-tooltip";
import type { MapView } from "../map/use-map-view";
import type { Search } from "../search/use-search";
import { TypedValue } from "../ui/typed-value";
import { useIsWide } from "../ui/use-media-query";
import { useTheme } from "../ui/use-theme";
import { FATE_MARKS } from "./fate-marks";
import { ringsAwayText } from "./inspect-tab";
import { LabKey } from "./lab-key";
import { indexLayer } from "./layers/index-layer";
import { circleLine, fateLayers, ringLayers } from "./layers/inspection-layers";
import type { Lab } from "./use-lab";

interface LabMapProps {
  search: Search;
  lab: Lab;
  mapView: MapView;
  onGo(at: LatLon): void;
}

export function LabMap({ search, lab, mapView, onGo }: LabMapProps): ReactNode {
  const { answer, url } = search;
  const { view } = mapView;
  const palette = PALETTES[useTheme()[0]];
  const inspection = lab.inspection.data;
  const index = lab.tab === "Indexes" ? lab.indexes.data?.[lab.index] : undefined;
  const { data: places } = useOperation("mapPlaces", answer && view && mapRequests(answer.question, view.block).places);
  const [hoveredCell, setHoveredCell] = useState<string>();
  const cell = hoveredCell ?? inspection?.cells[0]?.cell;
  const isWide = useIsWide();

  const zoom = view?.zoom ?? 0;
  const placeLayers = useMemo(() => (places ? placesLayer(places, zoom, palette).layers : []), [places, zoom, palette]);
  const probeLayers = useMemo(() => {
    if (!inspection) return [];
    const area = index ? [indexLayer(index, inspection.at, palette)] : ringLayers(inspection, palette);
    return [
      ...area,
      circleLine("probe-circle", inspection, inspection.radiusM, palette.place, 2.5),
      ...(index ? [] : fateLayers(inspection, palette)),
    ];
  }, [inspection, index, palette]);

  function tooltipFor(info: PickingInfo): string[] | undefined {
    if (info.layer?.id !== "fates" || !info.object) return answer && searchTooltip(info, answer, url.units);
    const { id, fate, distanceM, ringsAway }: InspectedBillboard = info.object;
    return [FATE_MARKS[fate].label, `${formatLength(distanceM, url.units)} off, ${ringsAwayText(ringsAway)}`, id];
  }

  function goToCell(text: string): boolean {
    const id = text.trim().toLowerCase();
    if (!isValidCell(id) || !RESOLUTIONS.includes(getResolution(id))) return id === "";
    const [lat, lon] = cellToLatLng(id);
    if (answer && getResolution(id) !== answer.ranking.resolution)
      search.change({ resolution: getResolution(id), k: answer.ranking.k });
    setHoveredCell(undefined);
    onGo(roundedPoint({ lat, lon }));
    return true;
  }

  const toPoint = ({ coordinate }: PickingInfo): LatLon =>
    roundedPoint({ lat: coordinate?.[1] ?? 0, lon: coordinate?.[0] ?? 0 });
  return (
    <>
      <MapCanvas
        mapView={mapView}
        units={url.units}
        layers={[...probeLayers, ...placeLayers]}
        tooltipFor={tooltipFor}
        onHover={(info) =>
          setHoveredCell(
            answer && info.coordinate
              ? latLngToCell(toPoint(info).lat, toPoint(info).lon, answer.ranking.resolution)
              : undefined,
          )
        }
        onClick={(info) =>
          lab.change({
            probe: info.layer?.id === "places" ? { lat: info.object.lat, lon: info.object.lon } : toPoint(info),
          })
        }
      >
        {lab.probe && <DraggableMarker at={lab.probe} onMove={(probe) => lab.change({ probe })} />}
      </MapCanvas>
      <MapFrame
        mapView={mapView}
        question={answer?.question}
        isDemo={answer?.ranking.synthetic ?? true}
        legend={
          isWide && (
            <LabKey question={answer?.question} cell={cell} className="panel pointer-events-auto w-60 px-3 py-2" />
          )
        }
        tools={
          <div className="pointer-events-auto w-32 min-w-0 rounded-md bg-panel shadow-sm">
            <TypedValue
              label="Go to a cell"
              placeholder="Paste a cell id"
              text=""
              className="h-8! w-full text-left!"
              hint="Paste an H3 id of resolution 3 to 10."
              onCommit={goToCell}
            />
          </div>
        }
      />
    </>
  );
}
