// biome-ignore-all lint/a11y/useSemanticElements: rows that are placed one by one cannot be a table's
import { type CSSProperties, type ReactNode, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { billboardRef } from "@/lib/search-result";
import { listMarks } from "../plan/billboard-choices";
import { type Focus, isSameSite } from "../search/use-focus";
import { FailureNotice } from "../ui/failure-notice";
import { useIsWide } from "../ui/use-media-query";
import { GridFooter, GridHeader } from "./grid-edges";
import { Row } from "./grid-row";
import type { Columns } from "./use-columns";
import { isPicked, useFollowedFocus } from "./use-followed-focus";
import { useGridEvents } from "./use-grid-events";
import type { CountedListing } from "./use-listing";
import { usePages } from "./use-pages";
import type { RowContext } from "./use-row-context";
import { useRowScroll } from "./use-row-scroll";
import type { Selection } from "./use-selection";
import { useTicks } from "./use-ticks";

interface BillboardGridProps {
  listing: CountedListing;
  columns: Columns;
  context: RowContext;
  focus: Focus;
  selection: Selection;
}

export function BillboardGrid({ listing, columns, context, focus, selection }: BillboardGridProps): ReactNode {
  const { count, opening } = listing;
  const { table, shown } = columns;
  const grid = useRef<HTMLDivElement>(null);
  const rowPixels = useIsWide() ? 28 : 32;
  const scroll = useRowScroll(grid, count, rowPixels);
  const pages = usePages(listing, scroll.drawn, count, scroll.isScrolling);
  const ticks = useTicks(selection, listing, pages);
  const canApprove = !!context.added;
  const marks = useMemo(() => (context.isPlan ? listMarks(canApprove) : []), [context.isPlan, canApprove]);
  const widths = shown.map(({ id }) => table.getColumn(id)?.getSize() ?? 0);
  const { cursor, onMap, handlers } = useGridEvents({
    ...{ grid, scroll, pages, ticks, focus, opening },
    rows: count,
    columns: shown.length + marks.length,
    onResize(at, pixels) {
      const id = shown[at]?.id;
      if (id) table.setColumnSizing((now) => ({ ...now, [id]: (widths[at] ?? 0) + pixels }));
    },
  });
  useFollowedFocus(focus, onMap, listing, pages, scroll);
  const open = useEffectEvent(() => scroll.scrollTo(opening.row));
  // biome-ignore lint/correctness/useExhaustiveDependencies: other rows are read from their top
  useLayoutEffect(() => open(), [opening.subject]);

  // The tab stop's row is drawn even when it is out of view, or the focus would be lost.
  const drawn = [...new Set([...scroll.drawn, cursor.row])].filter((index) => index >= 0).sort((a, b) => a - b);
  // On a wide screen the columns share the room, so that Pin and Ban stay beside their row's figures.
  const tracks = widths.map((width, at) => (at > 0 ? `minmax(${width}px, ${width}fr)` : `${width}px`));
  const sizes = {
    "--row": `${rowPixels}px`,
    "--rank": `${widths[0]}px`,
    "--tracks": [...tracks, ...marks.map(() => "2rem")].join(" "),
    minWidth: `calc(${widths.reduce((sum, width) => sum + width)}px + ${2 * marks.length}rem)`,
  } as CSSProperties;
  const isDimmed = listing.isBehind || pages.isOld;
  const shared = { columns, marks, context };
  return (
    <>
      <FailureNotice error={pages.error} className="m-2 text-xs">
        <button type="button" className="link underline" onClick={pages.retry}>
          Try again
        </button>
      </FailureNotice>
      <div
        ref={grid}
        role="grid"
        aria-label={context.isPlan ? "Planned billboards" : "Ranked billboards"}
        aria-rowcount={count + 2}
        aria-colcount={shown.length + marks.length}
        aria-multiselectable
        aria-busy={!pages.error && (isDimmed || pages.isLoading || listing.isCounting)}
        className="isolate min-h-0 grow basis-0 overflow-auto overscroll-none text-xs tabular-nums select-none [overflow-anchor:none]"
        {...handlers}
      >
        <div role="presentation" className="flex min-h-full flex-col" style={sizes}>
          <GridHeader {...shared} ticks={ticks} stop={cursor.row < 0 ? cursor.column : undefined} />
          <div
            role="rowgroup"
            className={`relative isolate shrink-0 transition-opacity delay-100 ${isDimmed ? "opacity-50" : ""}`}
            style={{ height: scroll.height }}
          >
            {drawn.map((index) => {
              const row = pages.getRow(index);
              return (
                <Row
                  key={index}
                  {...{ index, row, marks, context }}
                  columns={shown}
                  top={scroll.locate(index)}
                  stop={cursor.row === index ? cursor.column : undefined}
                  isTicked={!!row && selection.billboards.has(billboardRef(row))}
                  isHovered={isSameSite(focus.hovered, row)}
                  isPicked={!!row && isPicked(focus, row)}
                />
              );
            })}
          </div>
          <GridFooter {...shared} listing={listing} />
        </div>
      </div>
    </>
  );
}
