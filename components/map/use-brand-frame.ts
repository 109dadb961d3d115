import { useEffect, useEffectEvent, useRef } from "react";
import { type Bounds, boundsOfPoints, contains, type LatLon, normaliseBounds, padBounds } from "@/lib/geo/bounds";
import { findTileBlock } from "@/lib/geo/mercator";
import { mapRequests, type TileBlock } from "@/lib/map-data";
import type { Question } from "@/lib/search-request";
import { callOperation } from "../data/call-operation";
import type { Answer } from "../data/use-answer";
import type { MapView } from "./use-map-view";

const WORLD: TileBlock = { bounds: { west: -180, south: -90, east: 180, north: 90 }, zoom: 3 };

async function loadPlaces(question: Question, block: TileBlock, signal: AbortSignal): Promise<LatLon[]> {
  const layer = await callOperation("mapPlaces", mapRequests(question, block).places, { signal });
  return layer.form === "points" ? layer.places : layer.clusters;
}

/** A box round the places, unless some are in the open part of the map. */
async function findUnseen(
  question: Question,
  open: Bounds,
  zoom: number,
  signal: AbortSignal,
): Promise<Bounds | undefined> {
  const near = await loadPlaces(question, findTileBlock(open, zoom), signal);
  if (near.some((place) => contains(open, place))) return undefined;
  const all = await loadPlaces(question, WORLD, signal);
  return all.length > 0 ? padBounds(boundsOfPoints(all), question.radiusM) : undefined;
}

/** Moves the map to the places of a newly chosen brand or category, if it has none in view. */
export function useBrandFrame({ camera, view }: MapView, answer: Answer | undefined): void {
  const before = useRef(answer);
  const frame = useEffectEvent((signal: AbortSignal) => {
    const old = before.current;
    before.current = answer ?? old;
    // New datasets have an opening view of their own.
    if (!answer || !camera || !view || old?.subject !== answer.subject) return;
    const { question } = answer;
    const brands = question.brands.filter((brand) => !old.question.brands.includes(brand));
    if (brands.length === 0 && (!question.category || question.category === old.question.category)) return;
    const [first, , last] = camera.openCorners();
    if (!first || !last) return;
    const open = normaliseBounds({ west: first.lon, north: first.lat, east: last.lon, south: last.lat });
    findUnseen({ ...question, brands }, open, view.zoom, signal).then(
      (bounds) => bounds && camera.fit(bounds),
      () => undefined,
    );
  });
  const chosen = answer && JSON.stringify([answer.subject, answer.question.brands, answer.question.category]);
  useEffect(() => {
    if (!chosen) return;
    const controller = new AbortController();
    frame(controller.signal);
    return () => controller.abort();
  }, [chosen]);
}
