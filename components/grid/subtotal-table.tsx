import { createSortedRowModel, rowSortingFeature, tableFeatures, useTable } from "@tanstack/react-table";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useMemo, useRef } from "react";
import { FIELDS } from "@/lib/fields";
import { formatCount, formatShare } from "@/lib/format";
import type { GridSubtotals, Grouping, Subtotal } from "@/lib/grid";
import { showCount, showCpm, showMoney, UNKNOWN } from "./columns";
import { describeSort, SortArrow } from "./grid-edges";
import type { RowContext } from "./use-row-context";

type Group = GridSubtotals["groups"][number];

const ROW_PIXELS = 28;
const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel() });
const collator = new Intl.Collator("en", { numeric: true });

const COLUMNS = (["label", "billboards", "spend", "impressions", "cpm", "share"] as const).map((id) => {
  const read = (group: Group): string | number | undefined =>
    id === "label" ? group.label || undefined : (group[id === "share" ? "spend" : id] ?? undefined);
  return {
    id,
    accessorFn: read,
    sortDescFirst: id !== "label" && id !== "cpm",
    sortUndefined: "last" as const,
    sortFn: ({ original: a }: { original: Group }, { original: b }: { original: Group }): number =>
      id === "label" ? collator.compare(a.label, b.label) : Number(read(a)) - Number(read(b)),
  };
});

export const nameGroup = (by: Grouping, label: string): string => label || `No ${by} stated`;

interface SubtotalTableProps {
  subtotals: GridSubtotals;
  by: Grouping;
  context: RowContext;
  isBusy: boolean;
  onOpen(label: string): void;
}

export function SubtotalTable({
  subtotals: { groups, groupCount, total },
  by,
  context,
  isBusy,
  onOpen,
}: SubtotalTableProps): ReactNode {
  const initialState = useMemo(() => ({ sorting: [{ id: "spend", desc: true }] }), []);
  const table = useTable({ features, columns: COLUMNS, data: groups, initialState, enableSortingRemoval: false });
  const { rows } = table.getRowModel();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 20,
  });
  const drawn = virtualizer.getVirtualItems();
  const spans = context.isPlan ? ["Spend", "Total impressions"] : ["Spend for 4 weeks", "Weekly impressions"];
  const labels = [FIELDS[by].label, "Billboards", ...spans, "CPM", "Share of spend"];
  const drawFigures = ({ billboards, spend, impressions, cpm }: Subtotal, hasBar: boolean): ReactNode => (
    <>
      <td>{formatCount(billboards)}</td>
      <td>{showMoney(spend, context)}</td>
      <td>{showCount(impressions)}</td>
      <td>{showCpm(cpm, context)}</td>
      <td>
        <span className="flex items-center justify-end gap-2">
          {hasBar && !!total.spend && (
            <span className="h-1.5 w-24 rounded-full bg-line">
              <span
                className="block h-full rounded-full bg-accent"
                style={{ width: `${(100 * (spend ?? 0)) / total.spend}%` }}
              />
            </span>
          )}
          <span className="w-9">{spend === null || !total.spend ? UNKNOWN : formatShare(spend, total.spend)}</span>
        </span>
      </td>
    </>
  );
  return (
    <div
      ref={scroller}
      aria-busy={isBusy}
      className="isolate min-h-0 grow basis-0 overflow-auto transition-opacity delay-100 aria-busy:opacity-50"
    >
      <table
        aria-label={`Subtotals by ${by}`}
        aria-rowcount={rows.length + 2}
        className="w-full max-w-6xl min-w-190 table-fixed border-separate border-spacing-0 text-right text-xs whitespace-nowrap tabular-nums [&_:is(th,td)]:h-7 [&_:is(th,td)]:border-b [&_:is(th,td)]:border-line [&_:is(th,td)]:px-3 [&_th:first-child]:sticky [&_th:first-child]:left-0 [&_th:first-child]:bg-inherit [&_th:first-child]:text-left"
      >
        <thead className="sticky top-0 z-10">
          <tr aria-rowindex={1} className="bg-sunken text-muted">
            {table.getAllLeafColumns().map((column, at) => (
              <th
                key={column.id}
                scope="col"
                aria-sort={describeSort(column.getIsSorted())}
                className={["", "w-24", "w-36", "w-38", "w-20", "w-40"][at]}
              >
                <button
                  type="button"
                  className={`flex h-6 w-full items-center gap-0.5 font-medium hover:text-ink ${at > 0 ? "flex-row-reverse" : ""}`}
                  onClick={() => column.toggleSorting()}
                >
                  {labels[at]} <SortArrow direction={column.getIsSorted()} />
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Gap pixels={drawn[0]?.start ?? 0} />
          {drawn.map(({ index }) => {
            const group = rows[index]?.original as Group;
            return (
              <tr
                key={group.label}
                aria-rowindex={index + 2}
                className="cursor-pointer bg-panel hover:bg-sunken"
                onClick={() => isBusy || onOpen(group.label)}
              >
                <th scope="row">
                  <button
                    type="button"
                    title={group.label}
                    className="block h-6 max-w-full truncate font-medium hover:underline"
                  >
                    {nameGroup(by, group.label)}
                  </button>
                </th>
                {drawFigures(group, true)}
              </tr>
            );
          })}
          <Gap pixels={virtualizer.getTotalSize() - (drawn.at(-1)?.end ?? 0)} />
        </tbody>
        <tfoot className="sticky bottom-0 z-10">
          <tr aria-rowindex={rows.length + 2} className="bg-sunken font-semibold">
            <th scope="row" className="font-semibold">
              Total
            </th>
            {drawFigures(total, false)}
          </tr>
        </tfoot>
        {groupCount > groups.length && (
          <caption className="px-3 py-1 text-left text-muted">
            These are the largest {formatCount(groups.length)} of {formatCount(groupCount)} by spend. The total is of
            all.
          </caption>
        )}
      </table>
    </div>
  );
}

function Gap({ pixels }: { pixels: number }): ReactNode {
  return pixels > 0 && <tr aria-hidden style={{ height: pixels }} />;
}
