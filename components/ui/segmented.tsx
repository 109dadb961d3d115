import type { ReactNode } from "react";

interface SegmentedProps<Value> {
  label: string;
  options: readonly { value: Value; label: string }[];
  value: Value | undefined;
  onChange(value: Value): void;
  className?: string;
}

export function Segmented<Value>({
  label,
  options,
  value,
  onChange,
  className = "",
}: SegmentedProps<Value>): ReactNode {
  return (
    <fieldset aria-label={label} className={`flex min-w-0 rounded-md bg-sunken p-0.5 text-xs ${className}`}>
      {options.map((option) => (
        <button
          key={option.label}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => option.value !== value && onChange(option.value)}
          className="min-h-6 grow rounded px-2 font-medium whitespace-nowrap text-muted hover:text-ink aria-pressed:bg-raised aria-pressed:text-ink aria-pressed:shadow-sm"
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}
