import type { ReactNode } from "react";
import { FlightNote, StartBox, WeeksBox } from "../search/date-controls";
import { AmountBox } from "../ui/number-boxes";
import { Section } from "../ui/section";
import { Segmented } from "../ui/segmented";
import type { BriefProps } from "./use-planner";

const GOALS = [
  { value: "coverage", label: "Most places" },
  { value: "impressions", label: "Most impressions" },
] as const;

/** The panel may have been scrolled down when the brief appears above the rest. */
const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: "nearest" });

export function BudgetFields({ search, planner: { url, change, currency } }: BriefProps): ReactNode {
  return (
    <div className="grid grid-cols-[2.75rem_minmax(0,1fr)_auto_3rem_auto] items-center gap-2 font-medium">
      Spend
      <AmountBox
        label="Budget"
        placeholder="e.g. 25k"
        value={url.budget}
        currency={currency}
        onChange={(budget) => change({ budget })}
      />
      for <WeeksBox search={search} /> {search.url.weeks === 1 ? "week" : "weeks"}
    </div>
  );
}

/** The first line of a brief: "$250,000 for 8 weeks from 1 March". */
export function MoneyControls({ search, planner }: BriefProps): ReactNode {
  return (
    <Section title="The brief">
      <BudgetFields search={search} planner={planner} />
      <div ref={reveal} className="grid scroll-mt-96 grid-cols-[2.75rem_minmax(0,1fr)] items-center gap-2 font-medium">
        from <StartBox search={search} />
        on{" "}
        <Segmented
          label="Goal"
          options={GOALS}
          value={planner.url.goal}
          onChange={(goal) => planner.change({ goal })}
        />
      </div>
      <FlightNote search={search} />
    </Section>
  );
}
