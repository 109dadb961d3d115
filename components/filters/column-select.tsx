import type { ComponentProps, ReactNode } from "react";
import { labelColumn } from "./filter-labels";

interface ColumnSelectProps extends Pick<ComponentProps<"select">, "className" | "autoFocus"> {
  label: string;
  /** The option that stands for no column. */
  prompt: string;
  columns: string[];
  column: string;
  onChange(column: string): void;
}

export function ColumnSelect({ label, prompt, columns, column, onChange, ...select }: ColumnSelectProps): ReactNode {
  // An address may spell a column otherwise, or name one that has gone. It must show, or it could not be cleared.
  const offered = column && !columns.includes(column) ? [...columns, column] : columns;
  return (
    <select
      {...select}
      aria-label={label}
      className={`field w-full ${column ? "" : "text-muted"} ${select.className ?? ""}`}
      value={column}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">{prompt}</option>
      {offered.map((name) => (
        <option key={name} value={name}>
          {offered.includes(labelColumn(name)) ? name : labelColumn(name)}
        </option>
      ))}
    </select>
  );
}
