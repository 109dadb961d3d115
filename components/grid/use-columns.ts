import {
  columnOrderingFeature,
  columnResizingFeature,
  columnSizingFeature,
  columnVisibilityFeature,
  functionalUpdate,
  type ReactTable,
  rowSortingFeature,
  tableFeatures,
  type Updater,
  useTable,
} from "@tanstack/react-table";
import { useMemo, useState } from "react";
import { z } from "zod";
import type { GridRow, GridSort } from "@/lib/grid";
import { browserStorage } from "../ui/browser-storage";
import { useIsWide } from "../ui/use-media-query";
import { type ColumnFacts, type GridColumn, listColumns } from "./columns";

const features = tableFeatures({
  columnOrderingFeature,
  columnResizingFeature,
  columnSizingFeature,
  columnVisibilityFeature,
  rowSortingFeature,
});

/** These come first, and stay in view. */
export const FROZEN = ["rank", "name"];
// The server sorts and pages the rows, so the table holds only the columns.
const NO_ROWS: GridRow[] = [];

const layoutSchema = z.object({
  columnVisibility: z.record(z.string(), z.boolean()),
  columnOrder: z.array(z.string()),
  columnSizing: z.record(z.string(), z.number()),
});
type Layout = z.infer<typeof layoutSchema>;
const UNCHANGED: Layout = { columnVisibility: {}, columnOrder: [], columnSizing: {} };

function readLayout(key: string): Layout {
  try {
    return layoutSchema.parse(JSON.parse(browserStorage.getItem(key) ?? ""));
  } catch {
    return UNCHANGED;
  }
}

export interface Columns {
  table: ReactTable<typeof features, GridRow>;
  /** In the user's order. */
  all: GridColumn[];
  shown: GridColumn[];
  sort: GridSort;
  setShown(id: string, isShown: boolean): void;
  reset(): void;
}

interface ColumnsOptions {
  facts: ColumnFacts;
  /** As the address writes it. */
  sort: string | null;
  onSort(sort: string | null): void;
  /** For the two frozen columns, until the user resizes them. */
  frozenWidths: [number, number];
}

/** The grid's columns. Which are shown, their order and their widths are remembered, apart for matches and plans. */
export function useColumns({ facts, sort, onSort, frozenWidths: [rank, name] }: ColumnsOptions): Columns {
  const key = `nearboard:columns:${facts.isPlan ? "plan" : "matches"}`;
  const [changed, setChanged] = useState<Record<string, Layout>>({});
  const layout = useMemo(() => changed[key] ?? readLayout(key), [changed, key]);
  const save = (next: Layout): void => {
    setChanged({ ...changed, [key]: next });
    browserStorage.setItem(key, JSON.stringify(next));
  };
  const update =
    <Part extends keyof Layout>(part: Part) =>
    (updater: Updater<Layout[Part]>): void =>
      save({ ...layout, [part]: functionalUpdate(updater, layout[part]) });

  const factsText = JSON.stringify(facts);
  const isWide = useIsWide();
  const listed = useMemo(() => listColumns(JSON.parse(factsText), isWide), [factsText, isWide]);
  const sorted = listed.find(({ id }) => id === sort?.replace(/^-/, ""));
  const isDescending = !!sorted && !!sort?.startsWith("-");
  const state = useMemo(
    () => ({
      columnSizing: layout.columnSizing,
      columnOrder: [...new Set([...FROZEN, ...layout.columnOrder])],
      columnVisibility: Object.fromEntries(
        listed.map(({ id, isDefault }) => [
          id,
          FROZEN.includes(id) || id === sorted?.id || (layout.columnVisibility[id] ?? isDefault),
        ]),
      ),
      sorting: [{ id: sorted?.id ?? "rank", desc: isDescending }],
    }),
    [layout, listed, sorted, isDescending],
  );
  const columns = useMemo(
    () =>
      listed.map(({ id, width, isLargestFirst = false }) => ({
        id,
        accessorFn: () => null,
        size: id === "rank" ? rank : id === "name" ? name : width,
        minSize: 56,
        maxSize: 800,
        sortDescFirst: isLargestFirst,
      })),
    [listed, rank, name],
  );
  const table = useTable({
    features,
    columns,
    data: NO_ROWS,
    state,
    manualSorting: true,
    enableMultiSort: false,
    columnResizeMode: "onChange",
    onColumnOrderChange: update("columnOrder"),
    onColumnSizingChange: update("columnSizing"),
    onSortingChange(updater) {
      const [next] = functionalUpdate(updater, state.sorting);
      onSort(!next || (next.id === "rank" && !next.desc) ? null : `${next.desc ? "-" : ""}${next.id}`);
    },
  });

  const order = JSON.stringify(table.getAllLeafColumns().map(({ id }) => id));
  const all = useMemo(
    () => (JSON.parse(order) as string[]).flatMap((id) => listed.find((column) => column.id === id) ?? []),
    [order, listed],
  );
  const shownIds = JSON.stringify(table.getVisibleLeafColumns().map(({ id }) => id));
  return {
    table,
    all,
    shown: useMemo(() => all.filter(({ id }) => JSON.parse(shownIds).includes(id)), [all, shownIds]),
    sort: useMemo(() => ({ column: sorted?.sort ?? "rank", isDescending }), [sorted, isDescending]),
    setShown(id, isShown) {
      update("columnVisibility")((now) => ({ ...now, [id]: isShown }));
      if (!isShown && id === sorted?.id) onSort(null);
    },
    reset: () => save(UNCHANGED),
  };
}
