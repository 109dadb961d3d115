import type { ReactNode } from "react";
import { type Dataset, getCommonName } from "@/lib/dataset";
import type { Filter } from "@/lib/filter";
import { dropsBlanks, listColumnGaps, listStandIns } from "@/lib/filter-columns";
import { locateColumn } from "@/lib/locate-column";
import { useDatasetChange } from "../data/use-dataset-change";
import { FailureNotice } from "../ui/failure-notice";
import { ColumnSelect } from "./column-select";
import { labelColumn } from "./filter-labels";

interface ColumnNotesProps {
  datasets: Dataset[];
  filters: Filter[];
  onChange(filters: Filter[]): void;
  onLeaveOut(dataset: Dataset): void;
}

/** Says which datasets lack a filtered column or have it under another header, and offers to change that. */
export function ColumnNotes({ datasets, filters, onChange, onLeaveOut }: ColumnNotesProps): ReactNode {
  const { mutate, error, isPending } = useDatasetChange();
  const name = ({ kind, id }: Dataset, header: string, common: string): void =>
    mutate({ kind, name: id, columnNames: { [header]: common } });

  const gaps = listColumnGaps(datasets, filters).flatMap(({ column, filters: own, lacking }) =>
    lacking.map((dataset) => {
      const isDropped = dropsBlanks(own);
      const standIns = listStandIns(datasets, dataset, column);
      const mark = (filter: Filter): Filter => (own.includes(filter) ? { ...filter, ifPresent: true } : filter);
      return (
        <fieldset
          key={dataset.id + column}
          aria-label={`${labelColumn(column)} in ${dataset.name}`}
          className="inset text-xs"
        >
          <p className="break-words">
            <strong className="font-medium">{dataset.name}</strong> has no {labelColumn(column)}, so this filter{" "}
            {isDropped ? "drops its billboards" : "leaves it alone"}.
          </p>
          <div className="flex gap-2">
            {standIns.length > 0 && (
              <ColumnSelect
                label={`Treat as ${labelColumn(column)}`}
                prompt="Use its column…"
                className="h-7 min-w-0"
                columns={standIns}
                column=""
                onChange={(header) => name(dataset, header, column)}
              />
            )}
            <button
              type="button"
              className="button h-7 shrink-0 px-2 text-xs"
              onClick={() => (isDropped ? onChange(filters.map(mark)) : onLeaveOut(dataset))}
            >
              {isDropped ? "Keep them" : "Leave it out"}
            </button>
          </div>
        </fieldset>
      );
    }),
  );

  const named = [...new Set(filters.map(({ column }) => column))].flatMap((column) =>
    locateColumn(datasets, column).map((located, index) => {
      const [dataset, header] = [datasets[index] as Dataset, located?.header];
      if (header === undefined || getCommonName(dataset, header) === header) return null;
      return (
        <p key={dataset.id + column} className="text-xs break-words text-muted">
          In {dataset.name}, {header} is treated as {labelColumn(getCommonName(dataset, header))}.{" "}
          <button type="button" className="link underline" onClick={() => name(dataset, header, "")}>
            Undo
          </button>
        </p>
      );
    }),
  );

  return (
    <div className="space-y-2 empty:hidden" aria-busy={isPending}>
      {gaps}
      {named}
      <FailureNotice error={error} className="text-xs" />
    </div>
  );
}
