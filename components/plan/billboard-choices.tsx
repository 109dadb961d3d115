import { Ban, Check, Pin } from "lucide-react";
import type { ReactNode } from "react";
import { qualifiedId } from "@/lib/billboard-choice";
import { abbreviateCycle, nameCycle } from "@/lib/describe-offer";
import { countDays, type Period } from "@/lib/period";
import type { Billboard } from "@/lib/search-result";
import { toCycleRate } from "@/lib/terms";
import type { Mark } from "../grid/choices";
import { AmountBox } from "../ui/number-boxes";
import type { Planner } from "./use-planner";

interface BillboardChoicesProps {
  billboard: Billboard;
  planner: Planner;
  /** Its rate is shown and typed for this period, and kept for four weeks. */
  cycle: Period;
}

/** A billboard's negotiated price, pin and ban. */
export function BillboardChoices({ billboard, planner, cycle }: BillboardChoicesProps): ReactNode {
  const { url, choices } = planner;
  const name = qualifiedId(billboard);
  return (
    <div className="flex max-w-52 flex-wrap items-center justify-end gap-0.5">
      <RateBox
        billboard={billboard}
        cycle={cycle}
        price={choices.findPrice(billboard)}
        currency={planner.currency}
        onChange={(price) => planner.setPrice(name, price)}
      />
      <span className="min-w-7 text-[11px] whitespace-nowrap text-muted">{abbreviateCycle(cycle)}</span>
      {listMarks(false).map((kind) => (
        <MarkButton
          key={kind}
          kind={kind}
          id={billboard.id}
          isRevision={!!url.from}
          isOn={choices.has(kind, billboard)}
          onChange={(isOn) => planner.mark(kind, [name], isOn)}
        />
      ))}
    </div>
  );
}

interface RateBoxProps extends Pick<BillboardChoicesProps, "billboard" | "cycle"> {
  /** The negotiated price of four weeks. */
  price: number | undefined;
  currency: string;
  tabIndex?: number;
  onChange(price: number | null): void;
}

export function RateBox({
  billboard: { id, cost },
  cycle,
  price,
  currency,
  tabIndex,
  onChange,
}: RateBoxProps): ReactNode {
  const listed = cost === null ? null : toCycleRate(cost, cycle);
  return (
    <AmountBox
      allowsZero
      tabIndex={tabIndex}
      label={`${nameCycle(cycle)} price of ${id}`}
      placeholder="No price"
      className={`w-19 px-1.5 text-xs ${price === undefined ? "" : "border-accent"}`}
      value={price === undefined ? listed : toCycleRate(price, cycle)}
      currency={currency}
      onChange={(typed) => onChange(typed === null || typed === listed ? null : (typed * 28) / countDays(cycle))}
    />
  );
}

export const listMarks = (canApprove: boolean): Mark[] => (canApprove ? ["approve", "pin", "ban"] : ["pin", "ban"]);

export const MARKS = {
  approve: { verb: "Approve", effect: "drop only if the budget cannot hold it", Icon: Check },
  pin: { verb: "Pin", effect: "always buy", Icon: Pin },
  ban: { verb: "Ban", effect: "never buy", Icon: Ban },
};

export const nameMark = (kind: Mark, isRevision: boolean): string =>
  kind === "ban" && isRevision ? "Reject" : MARKS[kind].verb;

interface MarkButtonProps {
  kind: Mark;
  id: string;
  isRevision: boolean;
  isOn: boolean;
  tabIndex?: number;
  onChange(isOn: boolean): void;
}

export function MarkButton({ kind, id, isRevision, isOn, tabIndex, onChange }: MarkButtonProps): ReactNode {
  const { effect, Icon } = MARKS[kind];
  const verb = nameMark(kind, isRevision);
  return (
    <button
      type="button"
      tabIndex={tabIndex}
      className="icon-button size-6.5 aria-pressed:bg-accent aria-pressed:text-on-accent"
      aria-label={`${verb} ${id}`}
      title={`${verb}: ${effect}`}
      aria-pressed={isOn}
      onClick={() => onChange(!isOn)}
    >
      <Icon />
    </button>
  );
}
