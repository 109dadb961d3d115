import { type ReactNode, useState } from "react";
import type { Filter } from "@/lib/filter";
import { parseTypedAmount } from "@/lib/typed-amount";
import { parseWrittenDate } from "@/lib/written-date";
import { TypedValue } from "../ui/typed-value";

interface RangeFieldsProps {
  column: string;
  type: "amount" | "number" | "date";
  filters: Filter[];
  onChange(filters: Filter[]): void;
}

const BOUNDS = [
  { operator: ">=", label: "At least", dateLabel: "From" },
  { operator: "<=", label: "At most", dateLabel: "Until" },
] as const;

export function RangeFields({ column, type, filters, onChange }: RangeFieldsProps): ReactNode {
  const fields = BOUNDS.map(({ operator, label, dateLabel }) => {
    const isThis = (filter: Filter): boolean => filter.column === column && filter.operator === operator;
    const text = filters.find(isThis)?.value ?? "";
    const set = (value: string): void =>
      onChange([...filters.filter((filter) => !isThis(filter)), ...(value ? [{ column, operator, value }] : [])]);
    if (type === "date") return <DayField key={operator} label={dateLabel} text={text} onChange={set} />;
    return (
      <TypedValue
        key={operator}
        label={label}
        placeholder={label}
        className="text-left"
        text={text}
        hint={type === "amount" ? "Type an amount, such as 3,000 or 3k." : "Type a number, as the file writes them."}
        onCommit={(typed) => {
          const value = typed.trim();
          if (value && (type === "amount" ? parseTypedAmount(value) === undefined : !/\d/.test(value))) return false;
          set(value);
          return true;
        }}
      />
    );
  });
  return <div className="grid grid-cols-2 gap-2">{fields}</div>;
}

function DayField({ label, text, onChange }: { label: string; text: string; onChange(day: string): void }): ReactNode {
  const [draft, setDraft] = useState<string>();
  // An address may hold 3/1/2027, which only the server can read. Its chip shows it.
  const date = parseWrittenDate(text);
  const day = date && date["day-first"] === date["month-first"] ? date["day-first"] : "";
  return (
    <label className="grid gap-0.5 text-xs text-muted">
      {label}
      <input
        type="date"
        max="9999-12-31"
        className="field h-7 min-w-0 text-ink"
        value={draft ?? day}
        onBlur={() => setDraft(undefined)}
        onChange={({ target: { value } }) => {
          setDraft(value);
          // A year passes through 0002 and 0020 as it is typed.
          if (!value.startsWith("0")) onChange(value);
        }}
      />
    </label>
  );
}
