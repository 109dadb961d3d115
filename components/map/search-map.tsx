import type { PickingInfo } from "@deck.gl/core";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import { zoomFor } from "@/lib/geo/mercator";
import type { Site } from "@/lib/map-data";
import { billboardRef } from "@/lib/search-result";
import { useRouteQuery } from "../data/use-route-query";
import { SiteCard } from "../results/site-card";
import { type Focus, isSameSite } from "../search/use-focus";
import type { Search } from "../search/use-search";
import { useTheme } from "../ui/use-theme";
import { focusLayers } from "./layers/focus-layer";
import { Legend } from "./legend";
import { MapCanvas } from "./map-canvas";
import { MapFrame } from "./map-frame";
import { PALETTES } from "./palette";
import { searchTooltip } from "./search-tooltip";
import { useMapView } from "./use-map-view";
import { useOpeningView } from "./use-opening-view";
import { useSearchLayers } from "./use-search-layers";

const BILLBOARD_LAYERS = ["ranks", "matches", "inventory"];
const GROUP_LAYERS = ["match-cells", "inventory-cells", "place-clusters"];

const siteUnder = ({ layer, object }: PickingInfo): LatLon | undefined =>
  BILLBOARD_LAYERS.includes(layer?.id ?? "") ? object : undefined;

export function SearchMap({ search, focus }: { search: Search; focus: Focus }): ReactNode {
  const { answer, url } = search;
  const palette = PALETTES[useTheme()[0]];
  const mapView = useMapView();
  const { view, camera } = mapView;
  const layers = useSearchLayers(answer, view, palette);
  useOpeningView(mapView, answer);

  const { data: site } = useRouteQuery<Site>(
    "/api/map/site",
    answer && focus.site ? { question: answer.question, at: focus.site } : undefined,
  );
  const here = site?.billboards.filter((billboard) => isSameSite(billboard, focus.site)) ?? [];
  const selected = here.find((billboard) => billboardRef(billboard) === focus.picked) ?? here[0];

  const reveal = useEffectEvent((at: LatLon) => camera?.reveal(at, Math.min(15, zoomFor(at.lat, url.radius, 110))));
  const { lat, lon } = focus.site ?? {};
  useEffect(() => {
    if (lat !== undefined && lon !== undefined) reveal({ lat, lon });
  }, [lat, lon]);

  function click(info: PickingInfo): void {
    const [lon, lat] = info.coordinate ?? [];
    if (view && lat !== undefined && lon !== undefined && GROUP_LAYERS.includes(info.layer?.id ?? ""))
      camera?.flyTo({ lat, lon, zoom: view.zoom + 2.5 });
    else focus.select(siteUnder(info) ?? null, info.layer?.id === "ranks" ? billboardRef(info.object) : undefined);
  }

  const hovered = answer?.ranking.billboards.find((billboard) => isSameSite(billboard, focus.hovered)) ?? focus.hovered;
  const focused = [hovered, selected && { ...selected, ...selected.nearest }].filter((point) => point !== undefined);
  return (
    <>
      <MapCanvas
        mapView={mapView}
        units={url.units}
        layers={[...layers.drawn, ...focusLayers(focused, answer?.request.radiusM ?? url.radius, palette)]}
        tooltipFor={(info) => answer && searchTooltip(info, answer, url.units)}
        onHover={(info) => focus.hover(siteUnder(info))}
        onClick={click}
      />
      <MapFrame
        mapView={mapView}
        question={answer?.question}
        isDemo={answer?.ranking.synthetic ?? true}
        legend={<Legend layers={layers} palette={palette} />}
        card={
          site &&
          selected &&
          answer && <SiteCard site={site} billboard={selected} search={search} answer={answer} focus={focus} />
        }
      />
    </>
  );
}
