import { Ban, CalendarClock, Copy, type LucideIcon, Pin, Tag } from "lucide-react";
import type { ReactNode } from "react";
import { qualifiedId } from "@/lib/billboard-choice";
import { formatRate, listCautions } from "@/lib/describe-offer";
import { isUnconfirmed, UNCONFIRMED } from "@/lib/flight";
import type { GridRow } from "@/lib/grid";
import { findCycle } from "./columns";
import { titleBillboard } from "./title-billboard";
import type { RowContext } from "./use-row-context";

/** A billboard's title, and its marks. A plan has columns of its own for pins, bans and prices. */
export function NameCell({ row, context }: { row: GridRow; context: RowContext }): ReactNode {
  const { choices, isPlan } = context;
  const isBanned = choices.has("ban", row);
  const price = isPlan ? undefined : choices.findPrice(row);
  return (
    <>
      <span className={`mr-auto truncate font-medium normal-nums ${isBanned ? "text-muted line-through" : ""}`}>
        {titleBillboard(row, context.findDataset(row.dataset))}
      </span>
      {context.added?.has(qualifiedId(row)) && <span className="text-[11px] font-medium text-good">New</span>}
      {listCautions(isUnconfirmed(context, row), row.otherOffers).map((text) => (
        <Sign key={text} Icon={text === UNCONFIRMED ? CalendarClock : Copy} text={text} className="text-warn" />
      ))}
      {price !== undefined && (
        <Sign
          Icon={Tag}
          text={`Repriced for the plan, to ${formatRate(price, findCycle(row, context), context.currency)}`}
          className="text-accent"
        />
      )}
      {!isPlan && choices.has("pin", row) && <Sign Icon={Pin} text="Pinned" className="text-accent" />}
      {!isPlan && isBanned && (
        <Sign Icon={Ban} text={context.isRevision ? "Rejected" : "Banned"} className="text-bad" />
      )}
    </>
  );
}

function Sign({ Icon, text, className }: { Icon: LucideIcon; text: string; className: string }): ReactNode {
  return (
    <span title={text} className={className}>
      <Icon className="size-3.5" />
      <span className="sr-only">{text}</span>
    </span>
  );
}
