import type { CSSProperties, ReactNode } from "react";
import { TypedValue } from "./typed-value";

interface SliderFieldProps {
  label: string;
  value: number;
  /** The values that the slider stops at, ascending. A typed value may lie between them. */
  stops: number[];
  format?(value: number): string;
  /** Undefined for text that is not an allowed value. */
  parse(text: string): number | undefined;
  hint: string;
  onChange(value: number): void;
}

export function SliderField({
  label,
  value,
  stops,
  format = String,
  parse,
  hint,
  onChange,
}: SliderFieldProps): ReactNode {
  const gaps = stops.map((stop) => Math.abs(stop - value));
  const position = gaps.indexOf(Math.min(...gaps));
  return (
    <div className="grid grid-cols-[5.25rem_1fr_4.25rem] items-center gap-x-2">
      <span className="font-medium whitespace-nowrap">{label}</span>
      <input
        type="range"
        className="slider"
        aria-label={label}
        aria-valuetext={format(value)}
        max={stops.length - 1}
        value={position}
        style={{ "--filled": `${(100 * position) / (stops.length - 1)}%` } as CSSProperties}
        onChange={(event) => onChange(stops[event.target.valueAsNumber] ?? value)}
      />
      <TypedValue
        label={`${label} value`}
        text={format(value)}
        hint={hint}
        onCommit={(text) => {
          const typed = parse(text);
          if (typed !== undefined) onChange(typed);
          return typed !== undefined;
        }}
      />
    </div>
  );
}

/** Reads a typed number with either decimal mark, if `isAllowed`. */
export function numberWhere(isAllowed: (value: number) => boolean): (text: string) => number | undefined {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text.replace(",", "."));
    return Number.isFinite(value) && isAllowed(value) ? value : undefined;
  };
}
