import type { Layer } from "@deck.gl/core";
import type { LatLon } from "@/lib/geo/bounds";
import { BELOW_LABELS } from "../use-basemap";

/** One entry of the legend: what it draws, and what the legend must say of it. */
export interface MapLayer {
  layers: Layer[];
  /** How much is drawn, or why something is not. */
  note?: string;
}

export const toPosition = ({ lat, lon }: LatLon): [number, number] => [lon, lat];

/** Flat layers at one height would fight over the depth buffer. */
export const ON_TOP = { parameters: { depthCompare: "always" } } as const;
export const UNDER_LABELS = { ...ON_TOP, beforeId: BELOW_LABELS };

/** For outlined discs that keep their size on the screen. */
export const DOTS = {
  ...ON_TOP,
  stroked: true,
  radiusUnits: "pixels",
  lineWidthUnits: "pixels",
  getPosition: toPosition,
} as const;

/** For a text layer of numbers. */
export const DIGITS = {
  ...ON_TOP,
  getPosition: toPosition,
  characterSet: "0123456789+",
  fontFamily: "Inter Variable, sans-serif",
  fontWeight: 700,
  fontSettings: { fontSize: 24 },
};
