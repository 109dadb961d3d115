import { useEffect, useEffectEvent } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import { GRID_PAGE, MAX_SELECTED, type SelectedBillboard } from "@/lib/grid";
import { billboardRef } from "@/lib/search-result";
import { useOperation } from "../data/use-operation";
import { isCurrent } from "../plan/use-plan-data";
import { type Focus, isSameSite } from "../search/use-focus";
import type { CountedListing } from "./use-listing";
import type { Pages } from "./use-pages";
import type { RowScroll } from "./use-row-scroll";

/** A pointer that only crosses a dot does not move the rows. */
const HOVER_MS = 300;

export const isPicked = ({ site, picked }: Pick<Focus, "site" | "picked">, row: SelectedBillboard): boolean =>
  isSameSite(site, row) && (picked ?? billboardRef(row)) === billboardRef(row);

/** Scrolls to the billboard that is picked, or hovered on the map, if its row is loaded or in a plan. */
export function useFollowedFocus(
  focus: Focus,
  onMap: LatLon | undefined,
  listing: CountedListing,
  pages: Pages,
  scroll: RowScroll,
): void {
  const { site, picked } = focus;
  const isLongPlan = "plan" in listing.request.source && listing.count > GRID_PAGE;
  const order = useOperation(
    "gridSelection",
    isLongPlan && (site || onMap) ? { ...listing.request, count: MAX_SELECTED } : undefined,
    { dependsOn: listing.dependsOn },
  );
  const reveal = useEffectEvent((isSought: (row: SelectedBillboard) => boolean) => {
    const drawn = scroll.drawn.find((index) => [pages.getRow(index)].some((row) => row && isSought(row)));
    const index = drawn ?? pages.findRow(isSought) ?? (isCurrent(order) ? order.data?.findIndex(isSought) : undefined);
    if (index !== undefined && index >= 0) scroll.reveal(index);
  });
  const hasOrder = !!order.data;
  const [lat, lon] = [site?.lat, site?.lon];
  // biome-ignore lint/correctness/useExhaustiveDependencies: a plan's order comes after the pick
  useEffect(() => {
    if (lat !== undefined && lon !== undefined) reveal((row) => isPicked({ site: { lat, lon }, picked }, row));
  }, [lat, lon, picked, hasOrder]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: or after the hover
  useEffect(() => {
    if (!onMap) return;
    const timer = setTimeout(() => reveal((row) => isSameSite(onMap, row)), HOVER_MS);
    return () => clearTimeout(timer);
  }, [onMap, hasOrder]);
}
