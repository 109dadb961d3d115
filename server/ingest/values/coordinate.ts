import type { Cell } from "../table";
import { type Degrees, MAX_COORDINATE_LENGTH, PLAIN_NUMBER, readDegrees, unifyMarks } from "./degrees";
import { readGeometry } from "./geometry";
import { readMapLink } from "./map-link";

/** Degrees from "40.71", "40,71", "74.0° W" or `40°42'36"N`; NaN for anything else, a blank too. */
export const parseCoordinate = (cell: Cell | undefined): number => readDegrees(cell)?.value ?? Number.NaN;

/** Two coordinates, in the order written. */
export interface Pair {
  first: number;
  second: number;
  /** Set when the notation itself fixes the order, as WKT and hemisphere letters do. */
  lonFirst?: boolean | undefined;
  /** The one without a hemisphere, where the other has one. */
  unlettered?: "lat" | "lon" | undefined;
  /** The longitude is marked O, and was read as west. */
  hasO?: true | undefined;
  /** From a link or an outline, which need not agree with a row's own coordinates. */
  isRough?: true | undefined;
  /** The coordinate system that the cell states, unless that is WGS84. */
  srid?: number | undefined;
}

const isLongitude = ({ hemisphere }: Degrees): boolean | undefined => hemisphere && !"NS".includes(hemisphere);

/** Undefined unless both are coordinates, and on different axes. */
export function joinCoordinates(firstCell: Cell | undefined, secondCell: Cell | undefined): Pair | undefined {
  const [a, b] = [readDegrees(firstCell), readDegrees(secondCell)];
  if (!a || !b) return undefined;
  if (!a.hemisphere && !b.hemisphere) return { first: a.value, second: b.value };
  if (isLongitude(a) === isLongitude(b)) return undefined;
  const lonFirst = isLongitude(a) ?? !isLongitude(b);
  const [lat, lon] = lonFirst ? [b, a] : [a, b];
  return {
    first: a.value,
    second: b.value,
    lonFirst,
    unlettered: !lat.hemisphere ? "lat" : !lon.hemisphere ? "lon" : undefined,
    hasO: lon.hemisphere === "O" || undefined,
  };
}

/** Tried in turn, so that a decimal comma is never taken for the separator while there is another. */
const SEPARATORS = [/ ?[;/|、] ?/, / ?, /, / /, /,/, /(?<=,\d+),(?=-?\d+,\d+$)/];
const LABELLED = /^(lat|lo?ng?)[a-z]*"? ?[:=]? ?"?([-\d.]+)"?[,;]? ?"?(lat|lo?ng?)[a-z]*"? ?[:=]? ?"?([-\d.]+)"?$/i;
const ZOOM_OR_HEIGHT = /(?<=\.\d+, ?-?\d+\.\d+), ?([\d.]+[zm]|[12]?\d(\.\d\d?)?)$/;

/** The position in one cell: a pair, a geometry or a map's link. */
export function parsePair(cell: Cell | undefined): Pair | undefined {
  const written = typeof cell === "string" ? cell.trim() : "";
  if (PLAIN_NUMBER.test(written.slice(0, MAX_COORDINATE_LENGTH)) && written.length < MAX_COORDINATE_LENGTH)
    return undefined;
  const stated = readGeometry(written) ?? readMapLink(written);
  if (stated) return typeof stated === "string" ? undefined : stated;
  if (written.length > 2 * MAX_COORDINATE_LENGTH || !/[\d０-９]/.test(written)) return undefined;

  const text = unifyMarks(written)
    // Python writes a position's keys in single quotes.
    .replace(/'(\p{L}{3,9})'/gu, '"$1"')
    .replace(/^([([@]|\{ ?"?) ?| ?[)\]}]?[,;]?$/g, "")
    .replace(ZOOM_OR_HEIGHT, "");
  // "40,7105" is one number with a decimal comma.
  if (/^-?\d+,\d+$/.test(text)) return undefined;
  const [, label = "", a, otherLabel = "", b] = LABELLED.exec(text) ?? [];
  const lonFirst = !/^lat/i.test(label);
  const labelled = lonFirst === /^lat/i.test(otherLabel) ? joinCoordinates(a, b) : undefined;
  if (labelled) return { ...labelled, lonFirst };

  for (const separator of SEPARATORS) {
    const [first, second, ...more] = text.split(separator);
    // 40° 30' is one coordinate, and so is 40 30N.
    if (more.length > 0 || (separator.source === " " && readDegrees(text))) continue;
    const pair = joinCoordinates(first, second);
    if (pair) return pair;
  }
  return splitSexagesimal(text);
}

/** Where each coordinate has spaces of its own, or nothing parts the two: the one cut that leaves both whole. */
function splitSexagesimal(text: string): Pair | undefined {
  if (!/^\D{0,8}\d/.test(text)) return undefined;
  const pairs = [...text.matchAll(/[ ,]+|(?<=\p{L})(?=[-\d])|(?<=[\d°'"])(?=\p{L})/gu)].flatMap(({ index, 0: gap }) => {
    const [first, second] = [text.slice(0, index), text.slice(index + gap.length)];
    const pair = joinCoordinates(first, second);
    const isLettered = pair?.lonFirst !== undefined && !pair.unlettered;
    return pair && (isLettered || (first.includes("°") && second.includes("°"))) ? [pair] : [];
  });
  const whole = pairs.filter(({ unlettered }) => !unlettered);
  return whole.length === 1 ? whole[0] : pairs.length === 1 ? pairs[0] : undefined;
}
