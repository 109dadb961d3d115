import { cellsToMultiPolygon, cellToBoundary } from "h3-js";
import polygonClipping, { type MultiPolygon } from "polygon-clipping";
import { type LatLon, lonBeside } from "./bounds";
import { circleRing } from "./circle";

/** Longitudes kept within half a turn of `centre`, so that a shape astride longitude 180 stays in one piece. */
const beside = (centre: LatLon, [lon = 0, lat = 0]: number[]): [number, number] => [lonBeside(centre.lon, lon), lat];

export function cellOutline(cell: string, centre: LatLon): [number, number][] {
  return cellToBoundary(cell, true).map((vertex) => beside(centre, vertex));
}

/** The part of a circle that the cells leave uncovered. */
export function circleOutsideCells(centre: LatLon, radiusM: number, cells: string[]): MultiPolygon {
  const covered = cellsToMultiPolygon(cells, true)
    .flat()
    .map((ring) => [ring.map((vertex) => beside(centre, vertex))]);
  return polygonClipping.difference([circleRing(centre, radiusM, 240)], ...covered);
}
