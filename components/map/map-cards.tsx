import type { ReactNode } from "react";
import { areaFromMap } from "@/lib/geo/area";
import type { LatLon } from "@/lib/geo/bounds";
import { billboardRef } from "@/lib/search-result";
import { formatLength } from "@/lib/units";
import { EditorCard } from "../edit/editor-card";
import type { Draft } from "../edit/use-editor";
import { AreaCard } from "../filters/area-tool";
import { NearbyCard } from "../nearby/nearby-card";
import { PlaceCard } from "../results/place-card";
import { SiteCard } from "../results/site-card";
import type { MapContext } from "./modes/mode";
import type { SelectedSite } from "./use-selected-site";

interface MapCardsProps {
  context: MapContext;
  selected: SelectedSite | undefined;
  /** That of the selected place, if the map has loaded it. */
  placeRadiusM: number | undefined;
}

/** The one card that is open, if any. */
export function MapCards({ context, selected, placeRadiusM }: MapCardsProps): ReactNode {
  const { search, focus, planner, mapView, areaTool, editor, nearby } = context;
  const { url, searched } = search;
  const placeSet = searched.find(({ kind }) => kind === "places");

  function show({ dataset, key, at }: Required<Draft>): void {
    if (dataset.kind === "places") focus.selectPlace(key);
    else focus.select(at, billboardRef({ dataset: dataset.name, key }));
  }

  function limitTo(area: LatLon[] | undefined): void {
    if (area) search.change({ [areaTool.draft?.kind === "places" ? "place-area" : "area"]: areaFromMap(area) });
    areaTool.change(undefined);
  }

  if (areaTool.draft)
    return (
      <AreaCard
        draft={areaTool.draft}
        onChange={areaTool.change}
        onUseView={() => limitTo(mapView.camera?.openCorners())}
        onDone={limitTo}
      />
    );
  if (editor.draft) return <EditorCard editor={editor} draft={editor.draft} datasets={searched} onSaved={show} />;
  if (nearby.at && !focus.site && focus.place === null)
    return (
      <NearbyCard
        nearby={nearby}
        searched={searched}
        units={url.units}
        onHover={focus.hover}
        onPick={(point, dataset) => show({ dataset, key: point.key, at: point })}
      />
    );
  if (placeSet && focus.place !== null)
    return (
      <PlaceCard
        {...{ search, planner, focus }}
        dataset={placeSet}
        rowKey={focus.place}
        radius={placeRadiusM === undefined ? undefined : formatLength(placeRadiusM, url.units)}
        editor={editor}
        onClose={() => focus.select(null)}
      />
    );
  return selected && <SiteCard {...selected} search={search} focus={focus} editor={editor} planner={planner} />;
}
