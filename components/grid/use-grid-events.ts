import { type HTMLAttributes, type KeyboardEvent, type RefObject, useLayoutEffect, useRef, useState } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import { billboardRef } from "@/lib/search-result";
import { type Focus, isSameSite } from "../search/use-focus";
import { type Cursor, clampCursor, type Extent, moveCursor } from "./move-cursor";
import type { CountedListing } from "./use-listing";
import type { Pages } from "./use-pages";
import type { RowScroll } from "./use-row-scroll";
import type { Ticks } from "./use-ticks";

interface GridEventsOptions extends Omit<Extent, "rowsInView"> {
  grid: RefObject<HTMLElement | null>;
  scroll: RowScroll;
  pages: Pages;
  ticks: Ticks;
  focus: Focus;
  opening: CountedListing["opening"];
  onResize(column: number, pixels: number): void;
}

interface GridEvents {
  cursor: Cursor;
  /** The site that is hovered, unless it was hovered here. */
  onMap: LatLon | undefined;
  handlers: HTMLAttributes<HTMLElement>;
}

function findCell(target: EventTarget): (Cursor & { cell: HTMLElement }) | undefined {
  const cell = (target as Element).closest<HTMLElement>("[aria-colindex][tabindex]");
  if (!cell) return undefined;
  const row = Number(cell.parentElement?.getAttribute("aria-rowindex")) - 2;
  return { cell, row, column: Number(cell.getAttribute("aria-colindex")) - 1 };
}

const isTextBox = (target: EventTarget): target is HTMLInputElement =>
  target instanceof HTMLInputElement && target.type === "text";

/** Scrolls sideways, until no frozen column covers the cell. */
function revealCell(grid: HTMLElement, cell: HTMLElement): void {
  if (getComputedStyle(cell).position === "sticky") return;
  const { left, right } = cell.getBoundingClientRect();
  const frozen = [...(cell.parentElement?.children ?? [])].filter(
    (other) => getComputedStyle(other).position === "sticky",
  );
  const [, name, marks] = frozen.map((other) => other.getBoundingClientRect());
  const end = marks?.left ?? grid.getBoundingClientRect().left + grid.clientWidth;
  grid.scrollLeft += Math.min(left - (name?.right ?? 0), Math.max(0, right - end));
}

/** The keys, clicks and hovers of every cell. They are handled here, so that a row has no handler to change. */
export function useGridEvents({
  grid,
  scroll,
  pages,
  ticks,
  focus,
  opening,
  onResize,
  ...extent
}: GridEventsOptions): GridEvents {
  const [wanted, setCursor] = useState<Cursor>({ row: opening.row, column: 1 });
  const [subject, setSubject] = useState(opening.subject);
  if (subject !== opening.subject) {
    setSubject(opening.subject);
    if (wanted.row >= 0) setCursor({ ...wanted, row: opening.row });
  }
  const cursor = clampCursor(wanted, extent);
  const isMoved = useRef(false);
  useLayoutEffect(() => {
    const cell = isMoved.current && grid.current?.querySelector<HTMLElement>("[aria-colindex][tabindex='0']");
    isMoved.current = false;
    if (!cell || !grid.current) return;
    cell.focus({ preventScroll: true });
    revealCell(grid.current, cell);
  });
  const own = useRef<LatLon>(undefined);
  function hover(index: number | undefined): void {
    const row = index === undefined ? undefined : pages.getRow(index);
    own.current = row;
    focus.hover(row);
  }
  function open(index: number): void {
    const row = pages.getRow(index);
    if (row) focus.select(row, billboardRef(row));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, shiftKey } = event;
    const at = findCell(target);
    if (!at || event.altKey) return;
    if (isTextBox(target)) {
      // The box applies its text on leaving, so it must first take this key.
      if (key === "Enter" || key === "Escape")
        setTimeout(() => target.ariaInvalid !== "true" && at.cell.focus({ preventScroll: true }));
      return;
    }
    const next = moveCursor(at, key, event.ctrlKey || event.metaKey, { ...extent, rowsInView: scroll.countInView() });
    const control = at.cell.querySelector<HTMLElement>("button, input:not([type=checkbox])");
    if (at.row < 0 && shiftKey && (key === "ArrowLeft" || key === "ArrowRight"))
      onResize(at.column, key === "ArrowLeft" ? -16 : 16);
    else if (next) {
      isMoved.current = true;
      setCursor(next);
      if (next.row >= 0) scroll.reveal(next.row);
    } else if (key === " ") at.row < 0 ? ticks.toggleAll() : ticks.toggle(at.row, shiftKey);
    else if (key === "a" && (event.ctrlKey || event.metaKey)) ticks.toggleAll();
    else if (key !== "Enter") return;
    else if (!control) open(at.row);
    else if (isTextBox(control)) control.focus();
    else control.click();
    event.preventDefault();
  }

  return {
    cursor,
    onMap: isSameSite(own.current, focus.hovered) ? undefined : focus.hovered,
    handlers: {
      onKeyDown,
      onFocus({ target }) {
        const at = findCell(target);
        if (!at) return;
        if (at.row !== wanted.row || at.column !== wanted.column) setCursor({ row: at.row, column: at.column });
        if (!target.matches(":focus-visible")) return;
        hover(at.row);
        if (at.row >= 0) scroll.reveal(at.row);
      },
      onBlur: ({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || hover(undefined),
      onClick({ target, shiftKey }) {
        const at = findCell(target);
        if (!at || at.row < 0 || (target as Element).closest("button, input:not([type=checkbox])")) return;
        if (at.column === 0 || shiftKey) ticks.toggle(at.row, shiftKey);
        else open(at.row);
      },
      onPointerOver({ target, pointerType }) {
        const text = (target as Element).closest<HTMLElement>(".truncate");
        if (text && text.scrollWidth > text.clientWidth) text.title = text.textContent ?? "";
        else text?.removeAttribute("title");
        if (!scroll.isScrolling && pointerType !== "touch") hover(findCell(target)?.row);
      },
      onPointerLeave: () => hover(undefined),
      onPointerDown: ({ pointerType }) => scroll.setGliding(pointerType === "touch"),
      onWheel: () => scroll.setGliding(true),
    },
  };
}
