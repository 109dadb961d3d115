import { counted } from "@/lib/format";
import type { ReadOptions } from "@/lib/import-options";
import { AmbiguousFile } from "../ambiguity";
import type { PositionSource } from "../columns/find-positions";

/** How many rows make sense only as read, and how many only with the coordinates exchanged. */
export interface OrderVotes {
  asRead: number;
  exchanged: number;
  either: number;
  /** How many lie in Antarctica as read, or are in square brackets. */
  doubtful: number;
}

/** The source in the order that its rows bear out. Throws if they fit both. */
export function settleOrder(
  source: PositionSource,
  { asRead, exchanged, either, doubtful }: OrderVotes,
  names: string[],
): PositionSource {
  const [first, second] = source.columns;
  const flipped = { ...source, swapped: !source.swapped };
  if (source.order === "chosen") return source;
  if (source.order === "unnamed" && exchanged > 10 * asRead) return flipped;
  // A single cell is latitude first by convention, unless that is clearly wrong or it has GeoJSON's brackets.
  if (second === undefined && source.order === "unnamed" && asRead === 0 && doubtful > either / 2) {
    throw new AmbiguousFile({
      question: `The pairs in "${names[first]}" could have either coordinate first. Which do they?`,
      choices: [
        { label: "Latitude first", options: { order: "lat-lon" } },
        { label: "Longitude first", options: { order: "lon-lat" } },
      ],
    });
  }
  if (second === undefined || (source.order === "unnamed" && asRead > 10 * exchanged)) return source;

  const isMostlyOutOfRange = asRead === 0 && exchanged > (either === 0 ? 0 : Math.max(2, either / 20));
  if (source.order === "named" && !isMostlyOutOfRange) return source;
  const [a, b] = [names[first], names[second]];
  throw new AmbiguousFile({
    question:
      source.order === "named"
        ? `"${a}" passes ±90 in ${counted(exchanged, "row")} and "${b}" never does, so the two may be swapped. Which is the latitude?`
        : `Either "${a}" or "${b}" could be the latitude. Which is it?`,
    choices: [
      { label: `${a} is the latitude`, options: { map: mapColumns([first, second], names) } },
      { label: `${b} is the latitude`, options: { map: mapColumns([second, first], names) } },
    ],
  });
}

export function mapColumns(columns: PositionSource["columns"], names: string[]): ReadOptions["map"] {
  const [first = "", second] = columns.map((column) => names[column]);
  return second === undefined ? { point: first } : { lat: first, lon: second };
}
