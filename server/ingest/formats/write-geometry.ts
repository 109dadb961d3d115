import type { Geometry, Position } from "geojson";
import { findCentre } from "./find-centre";
import type { Projection } from "./find-projection";

export const isGeometry = (value: object): value is Geometry =>
  "type" in value &&
  typeof value.type === "string" &&
  GEOMETRY_TYPE.test(value.type) &&
  ("coordinates" in value || "geometries" in value);

const GEOMETRY_TYPE = /^((Multi)?(Point|LineString|Polygon)|GeometryCollection)$/;

/** A point as WKT, and an outline as its centre. Of any other shape only the type is kept, as its row is rejected. */
export function writeGeometry(geometry: Geometry, project: Projection = (position) => position): string {
  try {
    const position = findPosition(geometry, project);
    return position ? `POINT (${position[0]} ${position[1]})` : geometry.type;
  } catch (error) {
    // A file's coordinates can be missing, or nested otherwise than its type says.
    if (error instanceof TypeError) return `unreadable ${geometry.type}`;
    throw error;
  }
}

/** An outline that comes with one pin stands at the pin. */
function findPosition(geometry: Geometry, project: Projection): Position | undefined {
  if (geometry.type === "Point") return project(geometry.coordinates);
  const parts = listParts(geometry);
  const points = parts.flatMap(listPoints);
  if (points[0] && points.length === 1) return project(points[0]);
  return findCentre(parts.flatMap(listPolygons).map((rings) => rings.map((ring) => ring.map(project))));
}

function listParts(geometry: Geometry): Geometry[] {
  return geometry.type === "GeometryCollection" ? geometry.geometries.flatMap(listParts) : [geometry];
}

function listPoints(part: Geometry): Position[] {
  if (part.type === "Point") return [part.coordinates];
  return part.type === "MultiPoint" ? part.coordinates : [];
}

function listPolygons(part: Geometry): Position[][][] {
  if (part.type === "MultiPolygon") return part.coordinates;
  if (part.type === "Polygon") return [part.coordinates];
  if (part.type !== "LineString") return [];
  // OpenStreetMap draws a building as a line that ends where it began.
  const line = part.coordinates;
  return line.length > 3 && String(line[0]) === String(line.at(-1)) ? [[line]] : [];
}
