import type { Cell } from "../table";

/** A value from a format that has types, as a cell. A geometry becomes text that the position reader knows. */
export function toCell(value: unknown): Cell {
  if (typeof value === "string") return value;
  if (typeof value === "number") return Number.isNaN(value) ? "" : value;
  if (value === null || value === undefined) return "";
  if (value instanceof Date)
    return Number.isNaN(value.getTime()) ? "" : value.toISOString().replace("T00:00:00.000Z", "");
  if (value instanceof Uint8Array) return Buffer.from(value).toString((value[0] ?? 2) <= 1 ? "hex" : "utf8");
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) return value.join(", ");
  if ("type" in value && ("coordinates" in value || "geometries" in value)) return geometryText(value);
  return JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part));
}

/** For any shape but a point, only the type is kept, since the row will be rejected and its outline can be huge. */
function geometryText({ type, coordinates }: { type: unknown; coordinates?: unknown }): string {
  const points = type === "Point" ? [coordinates] : type === "MultiPoint" ? coordinates : undefined;
  const [point, ...others] = Array.isArray(points) ? points : [];
  return Array.isArray(point) && others.length === 0 ? `POINT (${point[0]} ${point[1]})` : String(type);
}
