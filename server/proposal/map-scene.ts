import type { LatLon } from "@/lib/geo/bounds";
import { type Frame, isInFrame, type Pixel, project } from "@/lib/geo/frame";
import { metresPerPixel } from "@/lib/geo/mercator";
import { PRINT_COLOURS } from "@/lib/print-colours";
import type { Disc } from "./place-discs";

export interface KeyEntry {
  label: string;
  colour: string;
  /** A `disc` holds a number, a `leader` is a line that ends in a dot, a `ring` is hollow and a `tint` is see-through. */
  shape: "disc" | "leader" | "dot" | "small-dot" | "ring" | "tint";
}

export interface Marks extends KeyEntry {
  points: (Pixel & { radius: number })[];
}

/** What a map shows over its basemap, in pixels. The picture, the slide's shapes and the key are all made from it. */
export interface MapScene {
  frame: Frame;
  /** From the bottom up. */
  marks: Marks[];
  discs: Disc[];
  /** What is said after the key. */
  notes?: string[];
  /** A place whose name is written beside it. */
  named?: (Pixel & { name: string }) | undefined;
}

/** A smaller circle would be hidden by its own shop. */
const MIN_CIRCLE_PIXELS = 7;

/** Those of `points` that are in the frame, one to a pixel. Unless they have sizes, they shrink as they grow many. */
export function markPoints(
  frame: Frame,
  entry: KeyEntry,
  points: (LatLon & { radius?: number })[],
  crowd = points.length,
): Marks {
  const radius = (entry.shape === "small-dot" ? 3.5 : 6) * (crowd > 1500 ? 0.45 : crowd > 50 ? 0.75 : 1);
  const pixels = points.map((point) => ({ ...project(frame, point), radius: point.radius ?? radius }));
  return { ...entry, points: dropRepeats(pixels.filter((pixel) => isInFrame(frame, pixel))) };
}

export function markCircles(frame: Frame, label: string, circles: (LatLon & { radiusM: number })[]): Marks {
  const points = circles
    .map((circle) => ({
      ...project(frame, circle),
      radius: circle.radiusM / metresPerPixel({ lat: circle.lat, zoom: frame.zoom }),
    }))
    .filter(({ radius, x, y }) => {
      const beyond = Math.hypot(Math.max(0, -x, x - frame.width), Math.max(0, -y, y - frame.height));
      return radius >= MIN_CIRCLE_PIXELS && beyond < radius;
    });
  return { label, colour: PRINT_COLOURS.teal, shape: "tint", points: dropRepeats(points) };
}

function dropRepeats(points: Marks["points"]): Marks["points"] {
  const name = ({ x, y, radius }: Marks["points"][0]): string => [x, y, radius].map(Math.round).join();
  return [...new Map(points.map((point) => [name(point), point])).values()];
}

/** A note on the places that a frame leaves out. */
export function noteHidden(frame: Frame, places: LatLon[]): string[] {
  return places.every((place) => isInFrame(frame, project(frame, place))) ? [] : ["Some far locations are off the map"];
}

/** An entry for each kind of mark that the scene has, and for no other. */
export function listKey({ marks, discs }: MapScene): KeyEntry[] {
  const colour = PRINT_COLOURS.violet;
  const key: KeyEntry[] = [];
  if (discs.length > 0) key.push({ label: "Billboard", colour, shape: "disc" });
  if (discs.some(({ anchor }) => anchor)) key.push({ label: "Exact position", colour, shape: "leader" });
  for (const { points, ...entry } of marks.toReversed()) if (points.length > 0) key.push(entry);
  return key;
}
