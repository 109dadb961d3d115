import type { Cell } from "../table";
import type { Projection } from "./find-projection";
import { isGeometry, writeGeometry } from "./write-geometry";

export const LIST_SEPARATOR = "; ";

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A value from a format that has types, as a cell. A geometry becomes text that the position reader knows. */
export function toCell(value: unknown, project?: Projection): Cell {
  if (typeof value === "string") return value;
  if (typeof value === "number") return Number.isNaN(value) ? "" : value;
  if (value === null || value === undefined) return "";
  if (value instanceof Date)
    return Number.isNaN(value.getTime()) ? "" : value.toISOString().replace("T00:00:00.000Z", "");
  if (value instanceof Uint8Array) return Buffer.from(value).toString((value[0] ?? 2) <= 1 ? "hex" : "utf8");
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value) && value.every((item) => item === null || typeof item !== "object")) return writeList(value);
  if (isGeometry(value)) return writeGeometry(value, project);
  return JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part));
}

function writeList(items: unknown[]): string {
  // The brackets tell the position reader that a pair may well be longitude first.
  const isPair =
    items.length === 2 && items.every((item) => Number.isFinite(Number(item))) && items.join().includes(".");
  return isPair
    ? `[${items.join(", ")}]`
    : items.filter((item) => item !== null && item !== undefined).join(LIST_SEPARATOR);
}
