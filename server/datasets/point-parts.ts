// The parts of a point that can be edited one by one: its position, each field, and each kept column.

import { ALL_FIELDS, FIELDS, type Field } from "@/lib/fields";
import type { Point } from "@/lib/point";

const POSITION = "position";
const EXTRA = "extra.";

export const nameCellPart = (header: string): string => EXTRA + header;

export const findHeader = (part: string): string | undefined =>
  part.startsWith(EXTRA) ? part.slice(EXTRA.length) : undefined;

export function readPart(point: Point, part: string): string | number | null {
  const header = findHeader(part);
  if (header !== undefined) return Object.hasOwn(point.extra, header) ? (point.extra[header] ?? "") : "";
  return part === POSITION ? `${point.lat}, ${point.lon}` : point[part as Field];
}

export function copyPart(from: Point, to: Point, part: string): Point {
  const header = findHeader(part);
  if (part === POSITION) return { ...to, lat: from.lat, lon: from.lon };
  if (header === undefined) return { ...to, [part]: from[part as Field] };
  const extra = Object.entries({ ...to.extra, [header]: String(readPart(from, part)) });
  return { ...to, extra: Object.fromEntries(extra.filter(([, value]) => value !== "")) };
}

export function listChangedParts(before: Point, after: Point): string[] {
  const extras = Object.keys({ ...before.extra, ...after.extra }).map(nameCellPart);
  return [POSITION, ...ALL_FIELDS, ...extras].filter((part) => readPart(before, part) !== readPart(after, part));
}

export function labelPart(part: string): string {
  const header = findHeader(part);
  const spec = FIELDS[part as Field];
  return header !== undefined ? `"${header}"` : ((spec?.formLabel ?? spec?.label)?.toLowerCase() ?? part);
}
