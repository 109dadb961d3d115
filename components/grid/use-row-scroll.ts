import { observeElementOffset, useVirtualizer } from "@tanstack/react-virtual";
import { type RefObject, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { findShiftAtRow, findShiftAtSlot, findTopToReveal, TRACK_ROWS } from "./scroll-track";

export interface RowScroll {
  /** The rows to draw: those in view, and a few more. */
  drawn: number[];
  height: number;
  isScrolling: boolean;
  /** A row's distance from the top of the track, in pixels. */
  locate(row: number): number;
  countInView(): number;
  scrollTo(top: number): void;
  reveal(row: number): void;
  /** True from the start of a turn of the wheel or a swipe, which is never a jump however far it goes. */
  setGliding(isGliding: boolean): void;
}

/** Scrolls through any number of rows, between a header and a footer that are each one row high. */
export function useRowScroll(scroller: RefObject<HTMLElement | null>, count: number, rowPixels: number): RowScroll {
  const [shift, setShift] = useState(0);
  // Scroll events come between renders.
  const live = useRef({ shift, offset: 0, isGliding: false, count, rowPixels }).current;
  const slots = Math.min(count, TRACK_ROWS);

  const virtualizer = useVirtualizer({
    count: slots,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowPixels,
    overscan: 3,
    observeElementOffset: (instance, report) =>
      observeElementOffset(instance, (_, isScrolling) => {
        const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
        if (!live.isGliding && Math.abs(scrollTop - live.offset) > clientHeight)
          move(findShiftAtSlot(scrollTop / live.rowPixels, live.count));
        live.offset = scrollTop;
        if (!isScrolling) {
          live.isGliding = false;
          if (findShiftAtRow(readTop(), live.count) !== live.shift) scrollTo(readTop());
        }
        report(live.offset, isScrolling);
      }),
  });

  function move(next: number): void {
    live.shift = next;
    setShift(next);
  }
  const readTop = (): number => live.offset / live.rowPixels + live.shift;
  const countInView = (): number => Math.max(1, (scroller.current?.clientHeight ?? 0) / live.rowPixels - 2);
  function scrollTo(top: number): void {
    if (!scroller.current) return;
    move(findShiftAtRow(top, live.count));
    scroller.current.scrollTop = (top - live.shift) * live.rowPixels;
    live.offset = scroller.current.scrollTop;
    // The scroll event is a frame away, and until then the new shift would be drawn at the old offset.
    virtualizer.scrollOffset = live.offset;
  }

  const keepPlace = useEffectEvent(() => {
    const top = readTop();
    if (live.rowPixels !== rowPixels) virtualizer.measure();
    Object.assign(live, { count, rowPixels });
    scrollTo(top);
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the track changes with these
  useLayoutEffect(() => keepPlace(), [count, rowPixels]);

  const shown = Math.min(shift, count - slots);
  return {
    drawn: virtualizer.getVirtualItems().map(({ index }) => index + shown),
    height: slots * rowPixels,
    isScrolling: virtualizer.isScrolling,
    // The row with the focus is drawn wherever it is, and must not lengthen the track.
    locate: (row) => (row < shown || row - shown >= slots ? -3 * rowPixels : (row - shown) * rowPixels),
    countInView,
    scrollTo,
    reveal(row) {
      const top = findTopToReveal(row, readTop(), countInView());
      if (top !== readTop()) scrollTo(top);
    },
    setGliding(isGliding) {
      live.isGliding = isGliding;
    },
  };
}
