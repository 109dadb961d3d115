import type { PickingInfo } from "@deck.gl/core";
import { type ReactNode, useMemo } from "react";
import { DATASET_KINDS, type DatasetKind } from "@/lib/dataset-kind";
import { areaFromMap, unwrapOutline } from "@/lib/geo/area";
import { type LatLon, roundedPoint } from "@/lib/geo/bounds";
import { billboardRef } from "@/lib/search-result";
import { formatLength } from "@/lib/units";
import { useOperation } from "../data/use-operation";
import { EditorCard } from "../edit/editor-card";
import { AddPointButton } from "../edit/point-tools";
import { type Draft, useEditor } from "../edit/use-editor";
import { AreaButton, AreaCard } from "../filters/area-tool";
import type { AreaTool } from "../filters/use-area-tool";
import type { Selection } from "../grid/use-selection";
import { NearbyCard } from "../nearby/nearby-card";
import { useNearby } from "../nearby/use-nearby";
import type { Planner } from "../plan/use-planner";
import { PlaceCard } from "../results/place-card";
import { SiteCard } from "../results/site-card";
import { useTab } from "../results/use-tab";
import { type Focus, isSameSite } from "../search/use-focus";
import type { Search } from "../search/use-search";
import { useTheme } from "../ui/use-theme";
import { DraggableMarker } from "./draggable-marker";
import { areaLayers } from "./layers/campaign-layers";
import { focusLayers } from "./layers/focus-layer";
import { nearbyLayers } from "./layers/nearby-layer";
import { Legend } from "./legend";
import { MapCanvas } from "./map-canvas";
import { MapFrame } from "./map-frame";
import { PALETTES } from "./palette";
import { searchTooltip } from "./search-tooltip";
import { useCameraMoves } from "./use-camera-moves";
import { useCampaignLayers } from "./use-campaign-layers";
import type { MapView } from "./use-map-view";
import { useSearchLayers } from "./use-search-layers";

const BILLBOARD_LAYERS = ["ranks", "planned", "matches", "inventory"];
const GROUP_LAYERS = ["match-cells", "inventory-cells", "place-clusters"];

const siteUnder = ({ layer, object }: PickingInfo): LatLon | undefined =>
  BILLBOARD_LAYERS.includes(layer?.id ?? "") ? object : undefined;

interface SearchMapProps {
  search: Search;
  focus: Focus;
  planner: Planner;
  mapView: MapView;
  areaTool: AreaTool;
  selection: Selection;
}

export function SearchMap({ search, focus, planner, mapView, areaTool }: SearchMapProps): ReactNode {
  const { answer, url } = search;
  const palette = PALETTES[useTheme()[0]];
  const { view, camera } = mapView;
  const [tab] = useTab();
  const campaign = useCampaignLayers(tab === "Ranking" ? undefined : answer?.question, planner, view, palette);
  const layers = useSearchLayers(answer, view, palette, tab, campaign);
  const drawing = areaTool.draft;
  const placeArea = url["place-area"];
  const area = useMemo(() => {
    const outline = (kind: DatasetKind, kept: LatLon[] | null): LatLon[] =>
      drawing?.kind === kind ? drawing.corners : unwrapOutline(kept ?? []);
    return [
      ...areaLayers("place-area", outline("places", placeArea), palette.place, palette),
      ...areaLayers("area", outline("billboards", url.area), palette.ink, palette),
    ];
  }, [drawing, url.area, placeArea, palette]);
  const showBest = useCameraMoves(mapView, answer, focus);
  const editor = useEditor();
  const { draft } = editor;
  const nearby = useNearby(search.searched);
  const found = nearby.query.data?.results;
  const probeLayers = useMemo(
    () => (nearby.at ? nearbyLayers(nearby.at, nearby.radiusM, found ?? [], palette) : []),
    [nearby.at, nearby.radiusM, found, palette],
  );

  const { data: site } = useOperation(
    "mapSite",
    answer && focus.site ? { question: answer.question, at: focus.site } : undefined,
  );
  const here = site?.billboards.filter((billboard) => isSameSite(billboard, focus.site)) ?? [];
  const selected = here.find((billboard) => billboardRef(billboard) === focus.picked) ?? here[0];

  function click(info: PickingInfo): void {
    const [lon = 0, lat = 0] = info.coordinate ?? [];
    const layer = info.layer?.id ?? "";
    if (drawing) areaTool.change({ ...drawing, corners: [...drawing.corners, { lat, lon }].slice(0, 200) });
    else if (draft) editor.moveTo(roundedPoint({ lat, lon }));
    else if (view && GROUP_LAYERS.includes(layer)) camera?.flyTo({ lat, lon, zoom: view.zoom + 2.5 });
    else if (layer === "places" && planner.source && !planner.sharesPlaces) focus.select(null);
    else if (layer === "places") focus.selectPlace(info.object.key);
    else if (!siteUnder(info) && !focus.site && focus.place === null) nearby.change({ at: roundedPoint({ lat, lon }) });
    else focus.select(siteUnder(info) ?? null, layer === "ranks" ? billboardRef(info.object) : undefined);
  }

  const [billboardSet, placeSet] = DATASET_KINDS.map((kind) =>
    search.searched.find((dataset) => dataset.kind === kind),
  );
  function show({ dataset, key, at }: Required<Draft>): void {
    if (dataset.kind === "places") focus.selectPlace(key);
    else focus.select(at, billboardRef({ dataset: dataset.name, key }));
  }

  function limitTo(area: LatLon[] | undefined): void {
    if (area) search.change({ [drawing?.kind === "places" ? "place-area" : "area"]: areaFromMap(area) });
    areaTool.change(undefined);
  }

  function describeRadius(placeKey: number): string | undefined {
    const radiusM = layers.findRadiusM(placeKey);
    return radiusM === undefined ? undefined : formatLength(radiusM, url.units);
  }

  function card(): ReactNode {
    if (drawing)
      return (
        <AreaCard
          draft={drawing}
          onChange={areaTool.change}
          onUseView={() => limitTo(camera?.openCorners())}
          onDone={limitTo}
        />
      );
    if (draft) return <EditorCard editor={editor} draft={draft} datasets={search.searched} onSaved={show} />;
    if (nearby.at && !focus.site && focus.place === null) {
      return (
        <NearbyCard
          nearby={nearby}
          searched={search.searched}
          units={url.units}
          onHover={focus.hover}
          onPick={(point, dataset) => show({ dataset, key: point.key, at: point })}
        />
      );
    }
    if (placeSet && focus.place !== null)
      return (
        <PlaceCard
          dataset={placeSet}
          rowKey={focus.place}
          radius={describeRadius(focus.place)}
          editor={editor}
          onClose={() => focus.select(null)}
        />
      );
    return (
      site &&
      selected &&
      answer && (
        <SiteCard
          site={site}
          billboard={selected}
          search={search}
          answer={answer}
          focus={focus}
          editor={editor}
          planner={planner}
        />
      )
    );
  }

  const hovered = answer?.ranking.billboards.find((billboard) => isSameSite(billboard, focus.hovered)) ?? focus.hovered;
  const focused = [hovered, selected && { ...selected, ...selected.nearest }].filter((point) => point !== undefined);
  return (
    <>
      <MapCanvas
        mapView={mapView}
        units={url.units}
        layers={[
          ...layers.drawn,
          ...area,
          ...probeLayers,
          ...focusLayers(focused, answer?.request.radiusM ?? url.radius, palette),
        ]}
        tooltipFor={(info) => answer && searchTooltip(info, answer, url.units, campaign.plan?.radiusM)}
        onHover={(info) => focus.hover(siteUnder(info))}
        onClick={click}
      >
        {draft && <DraggableMarker at={draft.at} onMove={editor.moveTo} />}
        {!draft && nearby.at && <DraggableMarker at={nearby.at} onMove={(at) => nearby.change({ at })} />}
      </MapCanvas>
      <MapFrame
        mapView={mapView}
        question={answer?.question}
        isDemo={answer?.ranking.synthetic ?? true}
        legend={<Legend layers={layers} palette={palette} />}
        tools={
          view &&
          billboardSet && (
            <>
              <AddPointButton editor={editor} dataset={billboardSet} at={view} />
              <AreaButton onStart={() => areaTool.change({ kind: "billboards", corners: [] })} />
            </>
          )
        }
        card={card()}
        onShowBest={tab === "Ranking" ? showBest : undefined}
      />
    </>
  );
}
