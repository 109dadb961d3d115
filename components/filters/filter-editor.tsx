import { type ReactNode, useState } from "react";
import type { Filter } from "@/lib/filter";
import { parseTypedAmount } from "@/lib/typed-amount";
import { Segmented } from "../ui/segmented";
import { TypedValue } from "../ui/typed-value";
import { ColumnSelect } from "./column-select";
import type { Counted } from "./use-value-counts";
import { ValueList } from "./value-list";

interface FilterEditorProps {
  label?: string;
  columns: string[];
  filters: Filter[];
  onChange(filters: Filter[]): void;
  counted: Counted | undefined;
}

const MODES = [
  { value: "=", label: "Only" },
  { value: "!=", label: "Leave out" },
  { value: "range", label: "Range" },
] as const;

export function FilterEditor({
  label = "Filter by",
  columns,
  filters,
  onChange,
  counted,
}: FilterEditorProps): ReactNode {
  const [column, setColumn] = useState("");
  const [chosenMode, setMode] = useState<(typeof MODES)[number]["value"]>("=");
  const isAmount = column === "reach" || column === "cost";
  const mode = isAmount ? "range" : chosenMode;

  const bound = (operator: ">=" | "<=", name: string): ReactNode => (
    <TypedValue
      label={name}
      placeholder={name}
      className="text-left"
      text={filters.find((filter) => filter.column === column && filter.operator === operator)?.value ?? ""}
      hint={isAmount ? "Type an amount, such as 3,000 or 3k." : "Type a number, or a date as in 2027-03-31."}
      onCommit={(value) => {
        if (!/^\s*$|\d/.test(value)) return false;
        if (isAmount && value.trim() && parseTypedAmount(value) === undefined) return false;
        onChange([
          ...filters.filter((filter) => filter.column !== column || filter.operator !== operator),
          ...(value.trim() ? [{ column, operator, value }] : []),
        ]);
        return true;
      }}
    />
  );

  return (
    <div className="space-y-2">
      <ColumnSelect label={label} prompt={`${label}…`} columns={columns} column={column} onChange={setColumn} />
      {column && !isAmount && <Segmented label="Kind of filter" options={MODES} value={mode} onChange={setMode} />}
      {column && mode === "range" && (
        <div className="grid grid-cols-2 gap-2">
          {bound(">=", "At least")}
          {bound("<=", "At most")}
        </div>
      )}
      {column && mode !== "range" && (
        <ValueList
          key={column}
          column={column}
          operator={mode}
          counted={counted}
          filters={filters}
          onChange={onChange}
        />
      )}
    </div>
  );
}
