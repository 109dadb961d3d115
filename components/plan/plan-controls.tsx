import type { ReactNode } from "react";
import { formatCount, formatMoney } from "@/lib/format";
import type { Question } from "@/lib/search-request";
import { parseTypedAmount } from "@/lib/typed-amount";
import { Chip } from "../ui/chip";
import { Segmented } from "../ui/segmented";
import { TypedValue } from "../ui/typed-value";
import { BanForm } from "./ban-form";
import type { Planner } from "./use-planner";

const GOALS = [
  { value: "coverage", label: "Most places" },
  { value: "impressions", label: "Most impressions" },
] as const;

const CHIPS_SHOWN = 12;

interface AmountBoxProps {
  label: string;
  amount: number | null;
  currency: string;
  placeholder?: string;
  className?: string;
  onChange(amount: number | null): void;
}

export function AmountBox({ amount, currency, onChange, ...box }: AmountBoxProps): ReactNode {
  return (
    <TypedValue
      {...box}
      text={amount === null ? "" : formatMoney(amount, currency)}
      hint="Type an amount above 0, such as 25,000 or 25k."
      onCommit={(text) => {
        const typed = text.trim() ? parseTypedAmount(text) : null;
        if (typed === undefined || typed === 0) return false;
        onChange(typed);
        return true;
      }}
    />
  );
}

export function PlanControls({
  planner,
  currency,
  question,
}: {
  planner: Planner;
  currency: string;
  question: Question | undefined;
}): ReactNode {
  const { url, change } = planner;
  const countBox = (key: "weeks" | "least" | "most", label: string, most: number): ReactNode => (
    <TypedValue
      label={label}
      placeholder="any"
      text={String(url[key] ?? "")}
      hint={`Type a whole number from 1 to ${most}.`}
      onCommit={(text) => {
        const isAllowed = text.trim() === "" || (/^\s*\d+\s*$/.test(text) && Number(text) >= 1 && Number(text) <= most);
        if (isAllowed) change({ [key]: Number(text) || null });
        return isAllowed;
      }}
    />
  );
  const chips = [
    ...url.pin.map((id) => ({ label: `Pinned ${id}`, onRemove: () => planner.togglePin(id) })),
    ...url.price.map(({ id, price }) => ({
      label: `${id} at ${formatMoney(price, currency)}`,
      onRemove: () => planner.setPrice(id, null),
    })),
    ...(url.ban.length > CHIPS_SHOWN
      ? [{ label: `${formatCount(url.ban.length)} banned ids`, onRemove: () => change({ ban: null }) }]
      : url.ban.map((id) => ({
          label: `Banned ${id}`,
          onRemove: () => change({ ban: url.ban.filter((other) => other !== id) }),
        }))),
  ];
  return (
    <div className="space-y-2">
      <div className="grid grid-cols-[auto_1fr_auto_3rem] items-center gap-2 font-medium">
        Budget{" "}
        <AmountBox
          label="Budget"
          placeholder="e.g. 25k"
          amount={url.budget}
          currency={currency}
          onChange={(budget) => change({ budget })}
        />
        Weeks {countBox("weeks", "Weeks", 156)}
      </div>
      <Segmented label="Goal" options={GOALS} value={url.goal} onChange={(goal) => change({ goal })} />
      <div className="flex flex-wrap gap-1 text-xs empty:hidden">
        {chips.map((chip) => (
          <Chip key={chip.label} {...chip} />
        ))}
      </div>
      <details className="space-y-2" open={url.least !== null || url.most !== null || undefined}>
        <summary className="text-xs text-muted">Limits and bans</summary>
        <div className="grid grid-cols-[1fr_3rem_auto_3rem] items-center gap-2">
          Billboards per place, from {countBox("least", "Least billboards per place", 20)} to{" "}
          {countBox("most", "Most billboards per place", 1000)}
        </div>
        <BanForm planner={planner} question={question} />
      </details>
    </div>
  );
}
