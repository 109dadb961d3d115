import type { ReactNode } from "react";
import { SUM_SIGN } from "@/lib/import-options";
import type { ImportPreview } from "@/lib/import-preview";
import { Labelled } from "../ui/labelled";

interface ColumnSelectProps {
  label: string;
  none?: string;
  preview: ImportPreview;
  value: string;
  /** Headers that are not offered. */
  without?: string[];
  onChange(header: string): void;
}

export function ColumnSelect({
  label,
  none = "None",
  preview,
  value,
  without,
  onChange,
}: ColumnSelectProps): ReactNode {
  return (
    <Labelled label={label}>
      <select
        className={`field truncate ${value ? "" : "text-muted"}`}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        <option value="">{none}</option>
        {preview.headers.map(
          (header, column) =>
            (header === value || !without?.includes(header)) && (
              <option key={header} value={header}>
                {[header, preview.examples[column]].filter(Boolean).join(" · ")}
              </option>
            ),
        )}
      </select>
    </Labelled>
  );
}

/** Columns that are summed: one select for each, and one more to add another. */
export function SumSelect({ label, preview, value, onChange }: ColumnSelectProps): ReactNode {
  const parts = splitSum(value, preview.headers);
  return [...parts, ""].map((part, at) => (
    <ColumnSelect
      // biome-ignore lint/suspicious/noArrayIndexKey: a select keeps the focus while its column changes
      key={at}
      label={at === 0 ? label : "plus"}
      none={at === 0 || part ? "None" : "Add another column…"}
      preview={preview}
      value={part}
      without={parts}
      onChange={(header) => onChange(parts.toSpliced(at, 1, header).filter(Boolean).join(SUM_SIGN))}
    />
  ));
}

/** A header can hold the sign itself, as "Prod + Install" does, so the longest that fits is taken. */
function splitSum(sum: string, headers: string[]): string[] {
  const [first] = headers
    .filter((header) => `${sum}${SUM_SIGN}`.startsWith(`${header}${SUM_SIGN}`))
    .sort((a, b) => b.length - a.length);
  return first ? [first, ...splitSum(sum.slice(first.length + SUM_SIGN.length), headers)] : [];
}
