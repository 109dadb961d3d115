import { type ReactNode, useMemo } from "react";
import type { CoverageLayers } from "@/lib/client-link";
import type { Question } from "@/lib/search-request";
import type { UnitSystem } from "@/lib/units";
import { plannedLayer, uncoveredLayer } from "../map/layers/campaign-layers";
import { circlesLayer } from "../map/layers/circles-layer";
import { matchCellsLayer, matchPointsLayer } from "../map/layers/matches-layer";
import { placesLayer } from "../map/layers/places-layer";
import { groupSites } from "../map/layers/sites";
import { MapCanvas } from "../map/map-canvas";
import { MapFrame } from "../map/map-frame";
import { PALETTES } from "../map/palette";
import type { MapView } from "../map/use-map-view";
import { useTheme } from "../ui/use-theme";
import { buildMapKey } from "./pitches";

interface CoverageMapProps extends Partial<CoverageLayers> {
  mapView: MapView;
  radiusM: number | undefined;
  units: UnitSystem;
  isLoading: boolean;
  /** Given where the user may see the whole inventory's extent. */
  question?: Question | undefined;
  isDemo: boolean;
}

const noScore = (): null => null;

/** Billboards in one colour, and no tooltip: nothing on it tells of a rate. */
export function CoverageMap({
  places,
  matches,
  planned,
  uncovered,
  mapView,
  radiusM,
  units,
  isLoading,
  question,
  isDemo,
}: CoverageMapProps): ReactNode {
  const { view } = mapView;
  const palette = PALETTES[useTheme()[0]];
  const layers = useMemo(() => {
    if (!view || !radiusM) return [];
    const billboards =
      matches &&
      (matches.form === "cells"
        ? matchCellsLayer(matches, { ...palette, ramp: palette.violets })
        : matchPointsLayer(groupSites(matches), undefined, noScore, view.zoom, palette));
    const circles = circlesLayer(places?.form === "points" ? places.places : undefined, radiusM, view, palette);
    const below = [circles, billboards, places && placesLayer(places, view.zoom, palette)].flatMap(
      (each) => each?.layers ?? [],
    );
    return [
      ...below,
      uncoveredLayer(uncovered ?? [], view.zoom, palette),
      plannedLayer(planned ?? [], view.zoom, palette),
    ];
  }, [view, radiusM, matches, places, planned, uncovered, palette]);
  const key = (
    <ul
      aria-label="Key"
      aria-busy={isLoading}
      className="panel mb-8 flex flex-wrap gap-x-4 gap-y-1 px-3 py-2 max-xl:text-xs xl:text-base"
    >
      {buildMapKey(palette, !!planned, true, { matches, places }).map(({ label, colour, isHollow }) => (
        <li key={label} className="flex items-center gap-2">
          <span
            className="size-3.5 rounded-full"
            style={isHollow ? { border: `4px solid ${colour}` } : { background: colour }}
          />
          {label}
        </li>
      ))}
    </ul>
  );
  return (
    <>
      <MapCanvas mapView={mapView} units={units} layers={layers} />
      <MapFrame mapView={mapView} question={question} isDemo={isDemo} legend={key} />
    </>
  );
}
