import { type ReactNode, useState } from "react";
import type { Dataset } from "@/lib/dataset";
import type { DatasetKind } from "@/lib/dataset-kind";
import { isAmountField } from "@/lib/fields";
import type { Filter } from "@/lib/filter";
import { filterColumns, findColumnType } from "@/lib/filter-columns";
import { Segmented } from "../ui/segmented";
import { ColumnSelect } from "./column-select";
import { RangeFields } from "./range-fields";
import type { Counted } from "./use-value-counts";
import { ValueList } from "./value-list";

interface FilterEditorProps {
  label?: string;
  kind: DatasetKind;
  datasets: Dataset[];
  filters: Filter[];
  onChange(filters: Filter[]): void;
  counted: Counted | undefined;
}

const MODES = [
  { value: "=", label: "Only" },
  { value: "!=", label: "Leave out" },
  { value: "range", label: "Range" },
] as const;
type Mode = (typeof MODES)[number]["value"];

export function FilterEditor({
  label = "Filter by",
  kind,
  datasets,
  counted,
  ...filters
}: FilterEditorProps): ReactNode {
  const [{ column, chosen }, setChoice] = useState<{ column: string; chosen?: Mode }>({ column: "" });
  const type = isAmountField(column) ? "amount" : findColumnType(datasets, column);
  const mode = chosen ?? (type === "text" ? "=" : "range");
  return (
    <div className="space-y-2">
      <ColumnSelect
        label={label}
        prompt={`${label}…`}
        columns={filterColumns(kind, datasets)}
        column={column}
        onChange={(name) => setChoice({ column: name })}
      />
      {column && type !== "amount" && (
        <Segmented
          label="Kind of filter"
          options={MODES.filter(({ value }) => value !== "range" || type !== "text")}
          value={mode}
          onChange={(value) => setChoice({ column, chosen: value })}
        />
      )}
      {mode === "range" && type !== "text" && <RangeFields key={column} column={column} type={type} {...filters} />}
      {column && mode !== "range" && (
        <ValueList key={column} column={column} operator={mode} counted={counted} {...filters} />
      )}
    </div>
  );
}
