import type { Layer } from "@deck.gl/core";
import { TextLayer } from "@deck.gl/layers";
import { contains } from "@/lib/geo/bounds";
import { toPixels } from "@/lib/geo/mercator";
import { type Box, createLabelSpace } from "@/lib/label-space";
import type { MapPlace } from "@/lib/map-data";
import { type Palette, withAlpha } from "../palette";
import type { View } from "../use-map-view";
import { DIGITS, UNDER_LABELS } from "./map-layer";

const FIRST_NAME_ZOOM = 14;
const MAX_LETTERS = 28;
const [LETTER_PIXELS, LINE_PIXELS, GAP_PIXELS] = [6.2, 15, 13];

interface PlacedName extends MapPlace {
  offset: [number, number];
}

function shorten(name: string): string {
  const letters = [...name.replace(/\s+/g, " ").trim()];
  return letters.length > MAX_LETTERS ? `${letters.slice(0, MAX_LETTERS - 1).join("")}…` : letters.join("");
}

/** Close in, each place's name on the first side of it that is clear of other names and of `taken`. */
export function nameLayers(places: MapPlace[], { zoom, block }: View, taken: Box[], palette: Palette): Layer[] {
  if (zoom < FIRST_NAME_ZOOM) return [];
  const near = places.filter((place) => contains(block.bounds, place));
  const claim = createLabelSpace(taken);
  for (const [x, y] of near.map((place) => toPixels(place, zoom))) claim({ x, y, width: 8, height: 8 });
  const data = near.flatMap((place): PlacedName[] => {
    const name = shorten(place.name);
    const [[x, y], width] = [toPixels(place, zoom), name.length * LETTER_PIXELS + 6];
    const sides: PlacedName["offset"][] = [
      [0, GAP_PIXELS],
      [0, -GAP_PIXELS],
      [width / 2 + 5, 0],
      [-width / 2 - 5, 0],
    ];
    const offset =
      name && sides.find(([right, down]) => claim({ x: x + right, y: y + down, width, height: LINE_PIXELS }));
    return offset ? [{ ...place, name, offset }] : [];
  });
  if (data.length === 0) return [];
  return [
    new TextLayer<PlacedName>({
      ...DIGITS,
      ...UNDER_LABELS,
      id: "place-names",
      data,
      characterSet: "auto",
      fontWeight: 500,
      getText: ({ name }) => name,
      getPixelOffset: ({ offset }) => offset,
      getSize: 11,
      getColor: palette.ink,
      background: true,
      backgroundPadding: [3, 1],
      backgroundBorderRadius: 4,
      getBackgroundColor: withAlpha(palette.paper, 0.75),
    }),
  ];
}
