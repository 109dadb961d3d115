import { type ReactNode, useState } from "react";
import { parseWrittenDate } from "@/lib/written-date";

/** The browser's date picker. It gives a day as 2027-03-01, or "" for none. */
export function DayBox({
  label,
  text,
  onChange,
}: {
  label: string;
  text: string;
  onChange(day: string): void;
}): ReactNode {
  const [draft, setDraft] = useState<string>();
  // An address may hold 3/1/2027, which only the server can read.
  const date = parseWrittenDate(text);
  const day = date && date["day-first"] === date["month-first"] ? date["day-first"] : "";
  return (
    <input
      type="date"
      aria-label={label}
      max="9999-12-31"
      className="field h-7 font-normal text-ink"
      value={draft ?? day}
      onBlur={() => setDraft(undefined)}
      onChange={({ target: { value } }) => {
        setDraft(value);
        // A year passes through 0002 and 0020 as it is typed.
        if (!value.startsWith("0")) onChange(value);
      }}
    />
  );
}
