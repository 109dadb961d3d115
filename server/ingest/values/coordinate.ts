import { halfWidth } from "@/lib/amount";
import type { Cell } from "../table";

const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
const SEXAGESIMAL = new RegExp(
  String.raw`^([NSEW])?\s*([-+])?\s*(${NUMBER})(?:\s*[°º˚:]|\s(?=\d))?\s*(?:(?<![\d.,])(${NUMBER})(?:\s*['′’:]|\s(?=\d))?\s*(?:(?<![\d.,])(${NUMBER})\s*(?:["″”]|'')?)?)?\s*([NSEW])?$`,
  "i",
);

/** No coordinate is longer than this, so the patterns never run on a long cell. */
const MAX_LENGTH = 60;

/** Degrees from "40.71", "40,71", "74.0° W" or `40°42'36"N`; NaN for anything else, a blank too. */
export function parseCoordinate(cell: Cell | undefined): number {
  if (typeof cell === "number") return cell;
  const text = cell?.trim() ?? "";
  if (text.length > MAX_LENGTH) return Number.NaN;
  if (PLAIN.test(text)) return Number(text);

  const tidied = halfWidth(text)
    .replace(/^'/, "")
    .replace(/[−–]/, "-")
    .replace(/^\(([\d.,]+)\)$/, "-$1")
    .replace(/^([\d.,]+)-$/, "-$1");
  const [, lead, sign, degrees, minutes, seconds, trail] = SEXAGESIMAL.exec(tidied) ?? [];
  const [d, m, s] = [degrees, minutes, seconds].map((part) => Number(part?.replace(",", ".") ?? 0)) as [
    number,
    number,
    number,
  ];
  const hemisphere = (lead ?? trail ?? "").toUpperCase();
  const contradicts = (lead && trail) || (sign === "-" && /[NE]/.test(hemisphere));
  if (!degrees || contradicts || m >= 60 || s >= 60 || (minutes && !Number.isInteger(d))) return Number.NaN;
  return (sign === "-" || /[SW]/.test(hemisphere) ? -1 : 1) * (d + m / 60 + s / 3600);
}

/** Two coordinates from one cell, in the order written. */
interface Pair {
  first: number;
  second: number;
  /** Set when the notation itself fixes the order, as WKT and GeoJSON do. */
  lonFirst?: boolean;
}

const WKT = /^(?:SRID=\d+;\s*)?(?:MULTI)?POINT\s*Z?M?\s*\(+\s*([^\s,()]+)\s+([^\s,()]+)(?:\s+[^\s,()]+){0,2}\s*\)+$/i;
const GEOJSON = /^\{.*["']coordinates["']\s*:\s*\[\s*([^\s,[\]]+)\s*,\s*([^\s,\]]+)[^[\]]*\].*\}$/s;
/** As hex, in either byte order, with or without PostGIS's SRID. */
const WKB_POINT = /^(0101000000|0000000001|0101000020[\da-f]{8})[\da-f]{32}$/i;
/** Tried in turn, so that a decimal comma is never taken for the separator while there is another. */
const PAIR_SEPARATORS = [/\s*[;/|]\s*/, /,\s+/, /(?<=[NSEW])[\s,]+(?=[-\d])/i, /\s+(?=[NSEW]\s*\d)/i, /\s+/, /,/];

export function parsePair(cell: Cell | undefined): Pair | undefined {
  const written = typeof cell === "string" ? cell.trim() : "";
  if (written.length > 4 * MAX_LENGTH) return undefined;
  const text = halfWidth(written);
  const geometry = WKT.exec(text) ?? GEOJSON.exec(text);
  if (geometry) return parseCoordinates(geometry[1], geometry[2], true);

  if (WKB_POINT.test(text)) return parseWkbPoint(Buffer.from(text, "hex"));

  const bare = text.replace(/^[([]\s*|\s*[)\]]$/g, "");
  for (const separator of PAIR_SEPARATORS) {
    const [first = "", second, ...more] = bare.split(separator);
    // "40,7105" is one number with a decimal comma.
    if (second === undefined || more.length > 0 || /^-?\d+,\d+$/.test(bare)) continue;
    const pair = parseCoordinates(
      first,
      second,
      /^[NS]|[NS]$/i.test(first) ? false : /^[EW]|[EW]$/i.test(first) ? true : undefined,
    );
    if (pair) return pair;
  }
  return undefined;
}

function parseCoordinates(
  firstText: string | undefined,
  secondText: string | undefined,
  lonFirst: boolean | undefined,
): Pair | undefined {
  const [first, second] = [parseCoordinate(firstText), parseCoordinate(secondText)];
  return Number.isNaN(first + second) ? undefined : { first, second, ...(lonFirst !== undefined && { lonFirst }) };
}

function parseWkbPoint(bytes: Buffer): Pair | undefined {
  const read = (fromEnd: number): string =>
    String(bytes[bytes[0] === 1 ? "readDoubleLE" : "readDoubleBE"](bytes.length - fromEnd));
  return parseCoordinates(read(16), read(8), true);
}
