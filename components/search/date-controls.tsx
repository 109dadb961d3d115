import type { ReactNode } from "react";
import { formatDay, isDay } from "@/lib/availability";
import { getFlight } from "@/lib/flight";
import { weeksSchema } from "@/lib/search-request";
import { DayBox } from "../ui/day-box";
import { CountBox } from "../ui/number-boxes";
import { Section } from "../ui/section";
import type { Search } from "./use-search";

export function WeeksBox({ search: { url, change } }: { search: Search }): ReactNode {
  return <CountBox label="Weeks" most={156} value={url.weeks} onChange={(weeks) => change({ weeks })} />;
}

export function StartBox({ search: { url, change } }: { search: Search }): ReactNode {
  return <DayBox label="Start date" text={url.start ?? ""} onChange={(start) => change({ start: start || null })} />;
}

/** Says what the start does, and takes it away. */
export function FlightNote({ search: { url, change } }: { search: Search }): ReactNode {
  const { start, weeks } = url;
  if (!start) return null;
  const flight = isDay(start) && weeksSchema.safeParse(weeks).success && getFlight({ start, weeks });
  return (
    <p className="flex items-center justify-between gap-2 text-xs text-muted">
      {flight ? `Only what is free until ${formatDay(flight.to)}` : `From ${start}`}
      <button type="button" className="link min-h-6 shrink-0" onClick={() => change({ start: null })}>
        Any dates
      </button>
    </p>
  );
}

/** A flight for a search, which needs no budget. */
export function DateControls({ search }: { search: Search }): ReactNode {
  return (
    <Section title="Free for">
      <div className="grid grid-cols-[3rem_auto_minmax(0,1fr)] items-center gap-2 font-medium">
        <WeeksBox search={search} /> {search.url.weeks === 1 ? "week" : "weeks"} from <StartBox search={search} />
      </div>
      <FlightNote search={search} />
    </Section>
  );
}
