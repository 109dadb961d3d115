import { useRef } from "react";
import type { GridRow } from "@/lib/grid";
import { billboardRef } from "@/lib/search-result";
import type { CountedListing } from "./use-listing";
import type { Pages } from "./use-pages";
import type { Selection } from "./use-selection";

export interface Ticks {
  /** With `isRun`, every row from the one that was ticked last. */
  toggle(index: number, isRun: boolean): void;
  toggleAll(): void;
  hasAll: boolean;
}

export function useTicks(selection: Selection, { request, count, opening }: CountedListing, pages: Pages): Ticks {
  const anchor = useRef<{ subject: string; index: number }>(undefined);
  const isTicked = (row: GridRow | undefined): boolean => !!row && selection.billboards.has(billboardRef(row));
  const listRun = (from: number, length: number): (GridRow | undefined)[] =>
    Array.from({ length: Math.min(length, 500) }, (_, index) => pages.getRow(from + index));
  function tickRun(from: number, length: number, isOn: boolean): void {
    const rows = listRun(from, length).filter((row) => row !== undefined);
    // Old rows may be no part of the new listing.
    if (rows.length === length && !pages.isOld) selection.tick(rows, isOn);
    else selection.tickListed({ ...request, offset: from, count: length }, isOn);
  }
  const hasAll =
    count > 0 && selection.billboards.size >= count && listRun(0, count).every((row) => !row || isTicked(row));
  return {
    toggle(index, isRun) {
      const row = pages.getRow(index);
      if (!row || (pages.isOld && "search" in request.source)) return;
      const from = isRun && anchor.current?.subject === opening.subject ? anchor.current.index : index;
      anchor.current = { subject: opening.subject, index };
      if (from === index) selection.tick([row], !isTicked(row));
      else tickRun(Math.min(from, index), Math.abs(from - index) + 1, !isTicked(row));
    },
    toggleAll: () => (hasAll ? selection.replace([]) : tickRun(0, count, true)),
    hasAll,
  };
}
