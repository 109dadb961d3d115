import { CalendarDays } from "lucide-react";
import { type ReactNode, useId, useRef, useState } from "react";
import { type DateRange, formatDay, NEVER_FREE, readAvailability, writeAvailability } from "@/lib/availability";
import { Refusal } from "@/lib/refusal";
import { parseWrittenDate } from "@/lib/written-date";
import type { ReadField } from "../ui/change-form";

const parseDate = (text: string): ReturnType<typeof parseWrittenDate> =>
  parseWrittenDate(text.trim(), String(new Date().getFullYear()));

function readDay(text: string): string | undefined {
  if (!text.trim()) return undefined;
  const date = parseDate(text);
  if (!date) throw new Refusal(`“${text}” is not a date. Write one such as 1 Mar 2027, or pick it.`);
  const { "day-first": day, "month-first": other } = date;
  if (day !== other) throw new Refusal(`“${text}” could be ${formatDay(day)} or ${formatDay(other)}. Write which.`);
  return day;
}

/** What was typed in the `AvailabilityFields` of this name, as it is stored. */
export function readAvailabilityFields(field: ReadField, name: string): string {
  if (field(`${name} never`)) return NEVER_FREE;
  const ranges = Array.from({ length: Number(field(`${name} count`)) }, (_, at) => ({
    from: readDay(field(`${name} from ${at}`)),
    to: readDay(field(`${name} to ${at}`)),
  })).filter(({ from, to }) => from || to);
  for (const { from, to } of ranges)
    if (from && to && from > to) throw new Refusal(`The dates end on ${formatDay(to)}, before they start.`);
  // "Any time" has no date to show, and must outlast an edit of something else.
  return ranges.length > 0 ? writeAvailability(ranges) : field(`${name} blank`);
}

/** When a billboard is free: any number of ranges, with either end left open, or never. */
export function AvailabilityFields({ name, stored }: { name: string; stored: string }): ReactNode {
  const [isNever, setIsNever] = useState(stored === NEVER_FREE);
  const [ranges, setRanges] = useState<DateRange[]>(() => {
    const given = readAvailability(stored);
    return given?.length ? given : [{}];
  });
  const anyTime = writeAvailability([{}]);
  return (
    <>
      <input type="hidden" name={`${name} count`} value={ranges.length} />
      <input type="hidden" name={`${name} blank`} value={stored === anyTime ? anyTime : ""} />
      <div hidden={isNever} className="space-y-1.5">
        {ranges.map(({ from, to }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: ranges are only added, and a blank one is dropped
          <div key={at} className="space-y-1.5">
            <DayField label={at === 0 ? "Free from" : "Also from"} name={`${name} from ${at}`} day={from} />
            <DayField label={at === 0 ? "Free until" : "until"} name={`${name} to ${at}`} day={to} />
          </div>
        ))}
      </div>
      <div className="flex min-h-6 items-center justify-between gap-2">
        <label className="flex items-center gap-1.5">
          <input
            type="checkbox"
            name={`${name} never`}
            checked={isNever}
            onChange={({ target }) => setIsNever(target.checked)}
          />
          Not available at all
        </label>
        <button type="button" hidden={isNever} className="link min-h-6" onClick={() => setRanges([...ranges, {}])}>
          Add more dates
        </button>
      </div>
    </>
  );
}

/** A date that is typed in any usual way, or picked. It is written out once it is understood. */
function DayField({ label, name, day }: { label: string; name: string; day: string | undefined }): ReactNode {
  const [text, setText] = useState(day ? formatDay(day) : "");
  const picker = useRef<HTMLInputElement>(null);
  const id = useId();
  const date = parseDate(text);
  const understood = date && date["day-first"] === date["month-first"] ? date["day-first"] : "";
  return (
    <div className="relative grid grid-cols-[6.5rem_minmax(0,1fr)] items-center gap-x-2">
      <label htmlFor={id} className="text-muted">
        {label}
      </label>
      <input
        id={id}
        name={name}
        className="field h-7 pr-7"
        placeholder="Such as 1 Mar"
        value={text}
        onChange={({ target }) => setText(target.value)}
        onBlur={() => understood && setText(formatDay(understood))}
      />
      <input
        ref={picker}
        type="date"
        className="invisible absolute right-0 h-7 w-44"
        value={understood}
        onChange={({ target }) => setText(target.value && formatDay(target.value))}
      />
      <button
        type="button"
        className="icon-button absolute right-0"
        aria-label={`Pick a date: ${label}`}
        onClick={() => picker.current?.showPicker()}
      >
        <CalendarDays className="size-3.5" />
      </button>
    </div>
  );
}
