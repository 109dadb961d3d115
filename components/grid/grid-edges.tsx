// biome-ignore-all lint/a11y/useSemanticElements: they share their layout with rows that cannot be a table's
// biome-ignore-all lint/a11y/useFocusableInteractive: only the header's cells take the focus
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/format";
import { nameMark } from "../plan/billboard-choices";
import type { Mark } from "./choices";
import { placeMark, styleCell } from "./grid-row";
import type { Columns } from "./use-columns";
import type { CountedListing } from "./use-listing";
import type { RowContext } from "./use-row-context";
import type { Ticks } from "./use-ticks";

type Direction = "asc" | "desc" | false;

export const describeSort = (direction: Direction): "ascending" | "descending" | undefined =>
  direction ? (direction === "asc" ? "ascending" : "descending") : undefined;

export function SortArrow({ direction }: { direction: Direction }): ReactNode {
  const Icon = direction === "asc" ? ArrowUp : ArrowDown;
  return direction && <Icon className="size-3 text-accent" />;
}

interface EdgeProps {
  columns: Columns;
  marks: Mark[];
  context: RowContext;
}

export function GridHeader({
  columns,
  marks,
  context,
  ticks,
  stop,
}: EdgeProps & { ticks: Ticks; stop: number | undefined }): ReactNode {
  const { table, shown } = columns;
  const locate = (column: number): object => ({ "aria-colindex": column + 1, tabIndex: column === stop ? 0 : -1 });
  const headers = table.getFlatHeaders();
  return (
    <div role="row" aria-rowindex={1} className="grid-row grid-edge top-0 text-muted normal-nums">
      {shown.map((column, at) => {
        const header = headers.find((each) => each.column.id === column.id);
        const direction = header?.column.getIsSorted() ?? false;
        const resize = header?.getResizeHandler();
        return (
          <div
            key={column.id}
            role="columnheader"
            aria-sort={describeSort(direction)}
            className={styleCell(column)}
            {...locate(at)}
          >
            {at === 0 && (
              <input
                type="checkbox"
                tabIndex={-1}
                aria-label="Select all"
                checked={ticks.hasAll}
                onChange={ticks.toggleAll}
              />
            )}
            <button
              type="button"
              tabIndex={-1}
              title={column.hint}
              className={`flex h-full min-w-0 grow items-center gap-0.5 font-medium hover:text-ink ${column.isNumber ? "flex-row-reverse" : ""} ${direction ? "text-ink" : ""}`}
              onClick={() => header?.column.toggleSorting()}
            >
              <span className="truncate">{column.label}</span>
              <SortArrow direction={direction} />
            </button>
            <span
              aria-hidden
              data-resizes={column.id}
              className="absolute inset-y-0 right-0 w-1.5 cursor-col-resize touch-none hover:bg-accent/50"
              onMouseDown={resize}
              onTouchStart={resize}
              onDoubleClick={() => header?.column.resetSize()}
            />
          </div>
        );
      })}
      {marks.map((kind, at) => (
        <div
          key={kind}
          role="columnheader"
          className="grid-cell grid-mark"
          style={placeMark(at, marks)}
          {...locate(shown.length + at)}
        >
          <span className={marks.length > 2 ? "sr-only" : "font-medium"}>{nameMark(kind, context.isRevision)}</span>
        </div>
      ))}
    </div>
  );
}

export function GridFooter({ columns, marks, context, listing }: EdgeProps & { listing: CountedListing }): ReactNode {
  const { total, count, isCounting } = listing;
  return (
    <div role="row" aria-rowindex={count + 2} className="grid-row grid-edge bottom-0 mt-auto border-t font-semibold">
      {columns.shown.map((column, at) => (
        <div key={column.id} role="gridcell" aria-colindex={at + 1} className={styleCell(column)}>
          <span className={`truncate ${isCounting ? "text-muted" : ""}`}>
            {total &&
              (at === 0 ? "Total" : at === 1 ? counted(total.billboards, "billboard") : column.total?.(total, context))}
          </span>
        </div>
      ))}
      {marks.map((kind, at) => (
        <div key={kind} role="gridcell" className="grid-cell grid-mark" style={placeMark(at, marks)} />
      ))}
    </div>
  );
}
