import type { ReactNode } from "react";
import type { Filter } from "@/lib/filter";
import { parseTypedAmount } from "@/lib/typed-amount";
import { DayBox } from "../ui/day-box";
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
    if (type === "date")
      return (
        <div key={operator} className="grid gap-0.5 text-xs text-muted">
          {dateLabel} <DayBox label={dateLabel} text={text} onChange={set} />
        </div>
      );
    return (
      <TypedValue
        key={operator}
        label={label}
        placeholder={label}
        className="text-left!"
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
