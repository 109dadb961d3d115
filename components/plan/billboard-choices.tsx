import { Ban, Check, Pin } from "lucide-react";
import type { ReactNode } from "react";
import { isNamed, priceEntry, qualifiedId } from "@/lib/billboard-choice";
import { abbreviateCycle, nameCycle } from "@/lib/describe-offer";
import { countDays, type Period } from "@/lib/period";
import type { Billboard } from "@/lib/search-result";
import { toCycleRate } from "@/lib/terms";
import { AmountBox } from "../ui/number-boxes";
import type { Planner } from "./use-planner";

interface BillboardChoicesProps {
  billboard: Billboard;
  planner: Planner;
  /** Its rate is shown and typed for this period, and kept for four weeks. */
  cycle: Period;
  /** It was in the plan that is being revised. */
  wasSent?: boolean;
}

/** A billboard's negotiated price, pin and ban, and in a revision its approval. */
export function BillboardChoices({ billboard, planner, cycle, wasSent }: BillboardChoicesProps): ReactNode {
  const { url } = planner;
  const { id, cost } = billboard;
  const { id: priceName = qualifiedId(billboard), price } = priceEntry(url.price, billboard) ?? {};
  const listed = cost === null ? null : toCycleRate(cost, cycle);
  const toggle = (
    verb: string,
    effect: string,
    icon: ReactNode,
    names: string[],
    act: (name: string) => void,
  ): ReactNode => {
    const name = names.find((each) => isNamed(billboard, each));
    return (
      <button
        type="button"
        className="icon-button size-6.5 aria-pressed:bg-accent aria-pressed:text-on-accent"
        aria-label={`${verb} ${id}`}
        title={`${verb}: ${effect}`}
        aria-pressed={name !== undefined}
        onClick={() => act(name ?? qualifiedId(billboard))}
      >
        {icon}
      </button>
    );
  };
  return (
    <div className="flex max-w-52 flex-wrap items-center justify-end gap-0.5">
      <AmountBox
        allowsZero
        label={`${nameCycle(cycle)} price of ${id}`}
        placeholder="No price"
        className={`w-19 px-1.5 text-xs ${price === undefined ? "" : "border-accent"}`}
        value={price === undefined ? listed : toCycleRate(price, cycle)}
        currency={planner.currency}
        onChange={(typed) =>
          planner.setPrice(priceName, typed === null || typed === listed ? null : (typed * 28) / countDays(cycle))
        }
      />
      <span className="min-w-7 text-[11px] whitespace-nowrap text-muted">{abbreviateCycle(cycle)}</span>
      {wasSent &&
        toggle("Approve", "drop only if the budget cannot hold it", <Check />, url.approve, planner.toggleApproval)}
      {toggle("Pin", "always buy", <Pin />, url.pin, planner.togglePin)}
      {toggle(url.from ? "Reject" : "Ban", "never buy", <Ban />, url.ban, planner.toggleBan)}
    </div>
  );
}
