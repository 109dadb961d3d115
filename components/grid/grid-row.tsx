// biome-ignore-all lint/a11y/useSemanticElements: rows that are placed one by one cannot be a table's
// biome-ignore-all lint/a11y/useFocusableInteractive: cells take the focus, not rows
import { memo, type ReactNode } from "react";
import { qualifiedId } from "@/lib/billboard-choice";
import { abbreviateCycle } from "@/lib/describe-offer";
import type { GridRow } from "@/lib/grid";
import { MarkButton, RateBox } from "../plan/billboard-choices";
import type { Mark } from "./choices";
import { findCycle, type GridColumn } from "./columns";
import { NameCell } from "./name-cell";
import type { RowContext } from "./use-row-context";

interface RowProps {
  index: number;
  /** Undefined while it loads. */
  row: GridRow | undefined;
  top: number;
  columns: GridColumn[];
  marks: Mark[];
  context: RowContext;
  /** The column of the grid's tab stop, if that is in this row. */
  stop: number | undefined;
  isTicked: boolean;
  isHovered: boolean;
  isPicked: boolean;
}

export const styleCell = ({ id, isNumber }: GridColumn): string =>
  `grid-cell ${id === "rank" ? "grid-rank" : id === "name" ? "grid-name" : isNumber ? "justify-end" : ""}`;

export const placeMark = (index: number, marks: Mark[]): { right: string } => ({
  right: `${2 * (marks.length - 1 - index)}rem`,
});

export const Row = memo(function Row(props: RowProps): ReactNode {
  const { index, row, top, columns, marks, context, stop, isTicked } = props;
  const locate = (column: number): object => ({ "aria-colindex": column + 1, tabIndex: column === stop ? 0 : -1 });
  // A fast scroll passes thousands of rows that never load, and making their cells would cost it whole frames.
  if (!row && stop === undefined)
    return (
      <div role="row" aria-rowindex={index + 2} className="grid-row absolute inset-x-0" style={{ top }}>
        <div role="gridcell" className="col-span-full m-2.5 rounded-full bg-line/50" />
      </div>
    );
  return (
    <div
      role="row"
      aria-rowindex={index + 2}
      aria-selected={row && isTicked}
      aria-current={props.isPicked || undefined}
      data-hovered={props.isHovered || undefined}
      className="grid-row absolute inset-x-0 cursor-pointer"
      style={{ top }}
    >
      {columns.map((column, at) => (
        <div key={column.id} role="gridcell" className={styleCell(column)} {...locate(at)}>
          {row ? drawCell(column, row, context, isTicked) : <span className="h-2 w-2/3 rounded-full bg-line/70" />}
        </div>
      ))}
      {marks.map((kind, at) => (
        <div
          key={kind}
          role="gridcell"
          className="grid-cell grid-mark"
          style={placeMark(at, marks)}
          {...locate(columns.length + at)}
        >
          {row && !(kind === "approve" && context.added?.has(qualifiedId(row))) && (
            <MarkButton
              kind={kind}
              id={row.id}
              tabIndex={-1}
              isRevision={context.isRevision}
              isOn={context.choices.has(kind, row)}
              onChange={(isOn) => context.mark(kind, [qualifiedId(row)], isOn)}
            />
          )}
        </div>
      ))}
    </div>
  );
});

function drawCell(column: GridColumn, row: GridRow, context: RowContext, isTicked: boolean): ReactNode {
  if (column.id === "name") return <NameCell row={row} context={context} />;
  if (column.id === "rank")
    return (
      <>
        <input type="checkbox" tabIndex={-1} aria-label={`Select ${row.id}`} checked={isTicked} readOnly />
        <span className="truncate text-muted">{column.text(row, context)}</span>
      </>
    );
  if (column.id !== "cost")
    return <span className={`truncate ${column.isNumber ? "" : "normal-nums"}`}>{column.text(row, context)}</span>;
  const cycle = findCycle(row, context);
  const per = abbreviateCycle(cycle);
  return (
    <>
      {context.isPlan ? (
        <RateBox
          // What is half typed belongs to one billboard, whichever takes this row next.
          key={qualifiedId(row)}
          billboard={row}
          cycle={cycle}
          tabIndex={-1}
          price={context.choices.findPrice(row)}
          currency={context.currency}
          onChange={(price) => context.setPrice(qualifiedId(row), price)}
        />
      ) : (
        <span className="truncate">{column.text(row, context).replace(per, "")}</span>
      )}
      {(context.isPlan || row.cost !== null) && <span className="-ml-1 text-[11px] text-muted">{per}</span>}
    </>
  );
}
