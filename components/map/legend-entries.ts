import { COLOUR_LABELS, type ColourMode } from "./colours/colouring";
import type { KeyEntry } from "./map-key";
import { type Palette, rampColour } from "./palette";
import type { LayerName } from "./use-layer-switches";
import type { SearchLayers } from "./use-search-layers";

export function describeLayers(palette: Palette): Record<LayerName, KeyEntry> {
  return {
    planned: { label: "In the plan", colour: palette.billboard },
    uncovered: { label: "Uncovered places", colour: palette.uncovered },
    ranks: { label: "Ranks", colour: rampColour(palette.ramp, 1) },
    matches: { label: "Matches", colour: palette.billboard },
    others: { label: "Other billboards", colour: palette.other },
    places: { label: "Places", colour: palette.place, isHollow: true },
    circles: { label: "Radius", colour: palette.place },
    rings: { label: "H3 rings", colour: palette.ring },
  };
}

/** The key under a saved picture of the search's map: its colours, and then its other marks. */
export function listPictureKey(
  { colouring, cells, shows, byName }: SearchLayers,
  mode: ColourMode,
  palette: Palette,
): KeyEntry[] {
  const entries = describeLayers(palette);
  const colours = cells
    ? [
        { label: "1 match per cell", colour: rampColour(palette.ramp, 0) },
        { label: `${cells.most} per cell`, colour: rampColour(palette.ramp, 1) },
      ]
    : (colouring?.key ?? []).map((entry, index) =>
        index > 0 ? entry : { ...entry, label: `${COLOUR_LABELS[mode]}: ${entry.label}` },
      );
  const names: LayerName[] = ["places", "uncovered", "others"];
  if (!colouring) names.unshift("ranks");
  if (colours.length === 0) names.unshift("planned", "matches");
  return [...colours, ...names.filter((name) => shows(name) && byName[name]).map((name) => entries[name])];
}
