import type { PickingInfo } from "@deck.gl/core";
import { type ReactNode, useState } from "react";
import type { MapPlace } from "@/lib/map-data";
import { useEditor } from "../edit/use-editor";
import { useNearby } from "../nearby/use-nearby";
import { useTab } from "../results/use-tab";
import { useTheme } from "../ui/use-theme";
import { useColourMode } from "./colours/use-colouring";
import { DraggableMarker } from "./draggable-marker";
import { Legend } from "./legend";
import { listPictureKey } from "./legend-entries";
import { MapCanvas } from "./map-canvas";
import { MapCards } from "./map-cards";
import { MapFrame } from "./map-frame";
import { PictureKey } from "./map-key";
import { MapTools } from "./map-tools";
import type { MapContext } from "./modes/mode";
import { useMode } from "./modes/use-mode";
import { OutlinePad } from "./outline-pad";
import { PALETTES } from "./palette";
import { readPicked } from "./picked";
import { searchTooltip } from "./search-tooltip";
import { useCameraMoves } from "./use-camera-moves";
import { useCampaignLayers } from "./use-campaign-layers";
import { useFocusLayers } from "./use-focus-layers";
import { usePlanFrame } from "./use-plan-frame";
import { useSearchLayers } from "./use-search-layers";
import { useSelectedSite } from "./use-selected-site";
import { useToolLayers } from "./use-tool-layers";

export function SearchMap(props: Omit<MapContext, "editor" | "nearby" | "lasso">): ReactNode {
  const { search, focus, planner, mapView } = props;
  const { answer, url } = search;
  const editor = useEditor();
  const nearby = useNearby(search.searched);
  const [isOn, turn] = useState(false);
  const context = { ...props, editor, nearby, lasso: { isOn, turn } };
  const mode = useMode(context);

  const palette = PALETTES[useTheme()[0]];
  const [tab] = useTab();
  const [colourMode] = useColourMode();
  const campaign = useCampaignLayers(tab === "Ranking" ? undefined : answer?.question, planner, mapView.view, palette);
  const layers = useSearchLayers(search, mapView.view, palette, tab, campaign);
  const toolLayers = useToolLayers(context, palette);
  const showBest = useCameraMoves(mapView, answer, focus);
  // A saved plan can come before the search, whose first answer would then move the map away from it.
  usePlanFrame(mapView, planner, answer || search.error ? campaign.plan : undefined);

  const selected = useSelectedSite({ search, planner }, focus);
  const [hoveredPlace, setHoveredPlace] = useState<MapPlace>();
  // A plan from an earlier import has other keys.
  const selectedPlace =
    planner.source && !planner.sharesPlaces ? undefined : layers.places?.find(({ key }) => key === focus.place);
  const focused = useFocusLayers(
    { hovered: focus.hovered, selected: selected?.billboard, hoveredPlace, selectedPlace },
    layers,
    palette,
  );

  function hover(info: PickingInfo): void {
    const picked = mode.hovers ? readPicked(info) : undefined;
    focus.hover(picked?.site);
    setHoveredPlace(picked?.place);
  }

  return (
    <>
      <MapCanvas
        mapView={mapView}
        units={url.units}
        cursor={mode.cursor}
        layers={[...layers.ground, ...toolLayers, ...focused.below, ...layers.numbers, ...focused.above]}
        tooltipFor={(info) => (answer && mode.hovers ? searchTooltip(info, answer, url.units, layers) : undefined)}
        onHover={hover}
        onClick={(info) => mode.click?.(readPicked(info), context)}
      >
        <PictureKey entries={listPictureKey(layers, colourMode, palette)} />
        {mode.outline && (
          <OutlinePad takesDrags={!!mode.dragOutlines} onOutline={(corners) => mode.outline?.(corners, context)} />
        )}
        {editor.draft && <DraggableMarker at={editor.draft.at} onMove={editor.moveTo} />}
        {!editor.draft && nearby.at && <DraggableMarker at={nearby.at} onMove={(at) => nearby.change({ at })} />}
      </MapCanvas>
      <MapFrame
        mapView={mapView}
        question={answer?.question}
        isDemo={answer?.ranking.synthetic ?? true}
        legend={answer && <Legend layers={layers} palette={palette} />}
        tools={<MapTools context={context} />}
        hint={mode.hint}
        onShowBest={tab === "Ranking" ? showBest : undefined}
      />
      <MapCards
        context={context}
        selected={selected}
        placeRadiusM={selectedPlace && (selectedPlace.radiusM ?? layers.radiusM)}
      />
    </>
  );
}
