import { type ReactNode, useState } from "react";
import type { Input } from "@/lib/contracts";
import { type Filter, filterText } from "@/lib/filter";
import { formatCount } from "@/lib/format";
import type { Question } from "@/lib/search-request";
import { parseTypedAmount } from "@/lib/typed-amount";
import { useOperation } from "../data/use-operation";
import { Chip } from "../ui/chip";
import { FailureNotice } from "../ui/failure-notice";
import { Segmented } from "../ui/segmented";
import { TypedValue } from "../ui/typed-value";

interface FilterEditorProps {
  columns: string[];
  filters: Filter[];
  onChange(filters: Filter[]): void;
  /** The search, or the list of what is nearby, in whose rows a column's values are counted. */
  counts: { question?: Question; nearby?: Input<"nearby">; dependsOn?: unknown } | undefined;
}

const MODES = [
  { value: "=", label: "Only" },
  { value: "!=", label: "Leave out" },
  { value: "range", label: "Range" },
] as const;

const SIGNS = { "=": ":", "!=": " not", ">=": " ≥", "<=": " ≤" };
const capitalised = (column: string): string => column.charAt(0).toUpperCase() + column.slice(1);

export function FilterEditor({ columns, filters, onChange, counts }: FilterEditorProps): ReactNode {
  const [column, setColumn] = useState("");
  const [chosenMode, setMode] = useState<(typeof MODES)[number]["value"]>("=");
  const [text, setText] = useState("");
  const isAmount = column === "reach" || column === "cost";
  const mode = isAmount ? "range" : chosenMode;
  const { question, nearby, dependsOn } = (column && mode !== "range" && counts) || {};
  const inMatches = useOperation("matchValues", question && { of: question, column, text });
  const inNearby = useOperation("nearbyValues", nearby && { of: nearby, column, text }, { dependsOn });
  const values = nearby ? inNearby : inMatches;
  const has = (filter: Filter): boolean => filters.some((other) => filterText(other) === filterText(filter));
  const without = (filter: Filter): Filter[] => filters.filter((other) => filterText(other) !== filterText(filter));

  const bound = (operator: ">=" | "<=", label: string): ReactNode => (
    <TypedValue
      label={label}
      placeholder={label}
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
      <div className="flex flex-wrap gap-1 empty:hidden">
        {filters.map((filter) => (
          <Chip
            key={filterText(filter)}
            label={`${capitalised(filter.column)}${SIGNS[filter.operator]} ${filter.value || "blank"}`}
            onRemove={() => onChange(without(filter))}
          />
        ))}
      </div>
      <select
        aria-label="Filter by"
        className={`field w-full ${column ? "" : "text-muted"}`}
        value={column}
        onChange={({ target }) => {
          setColumn(target.value);
          setText("");
        }}
      >
        <option value="">Filter by…</option>
        {columns.map((name) => (
          <option key={name} value={name}>
            {columns.includes(capitalised(name)) ? name : capitalised(name)}
          </option>
        ))}
      </select>
      {column && !isAmount && <Segmented label="Kind of filter" options={MODES} value={mode} onChange={setMode} />}
      {column && mode === "range" && (
        <div className="grid grid-cols-2 gap-2">
          {bound(">=", "At least")}
          {bound("<=", "At most")}
        </div>
      )}
      {column && mode !== "range" && (
        <>
          {(text || (values.data?.length ?? 0) > 8) && (
            <input
              aria-label="Find a value"
              placeholder="Find a value"
              className="field h-7 w-full"
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
          )}
          <FailureNotice error={values.error} className="text-xs" />
          <ul
            aria-label="Values"
            aria-busy={values.isFetching}
            className="max-h-40 overflow-y-auto aria-busy:opacity-60"
          >
            {values.data?.map(({ value, count }) => {
              const filter = { column, operator: mode, value };
              return (
                <li key={value}>
                  <label className="flex h-6 cursor-pointer items-center gap-2 pr-1">
                    <input
                      type="checkbox"
                      checked={has(filter)}
                      onChange={() => onChange(has(filter) ? without(filter) : [...filters, filter])}
                    />
                    <span className="grow truncate">{value || "(blank)"}</span>
                    <span className="text-xs text-muted">{formatCount(count)}</span>
                  </label>
                </li>
              );
            })}
          </ul>
        </>
      )}
    </div>
  );
}
