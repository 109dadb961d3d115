import { Ban, Pin } from "lucide-react";
import type { ReactNode } from "react";
import type { Billboard } from "@/lib/search-result";
import { AmountBox } from "./plan-controls";
import type { Planner } from "./use-planner";

/** A billboard's negotiated price, pin and ban. */
export function BillboardChoices({
  billboard: { id, cost },
  planner,
  currency,
}: {
  billboard: Billboard;
  planner: Planner;
  currency: string;
}): ReactNode {
  const { price = null } = planner.url.price.find((other) => other.id === id) ?? {};
  const pressed = "icon-button aria-pressed:bg-accent aria-pressed:text-on-accent";
  return (
    <div className="flex max-w-40 flex-wrap items-center justify-end gap-0.5">
      <AmountBox
        label={`Four-week price of ${id}`}
        placeholder="No price"
        className={`w-21 text-xs ${price ? "border-accent" : ""}`}
        amount={price ?? cost}
        currency={currency}
        onChange={(typed) => planner.setPrice(id, typed === cost ? null : typed)}
      />
      <button
        type="button"
        className={pressed}
        aria-label={`Pin ${id}`}
        title="Pin: always buy"
        aria-pressed={planner.url.pin.includes(id)}
        onClick={() => planner.togglePin(id)}
      >
        <Pin />
      </button>
      <button
        type="button"
        className={pressed}
        aria-label={`Ban ${id}`}
        title="Ban: never buy"
        aria-pressed={planner.url.ban.includes(id)}
        onClick={() => planner.ban([id])}
      >
        <Ban />
      </button>
    </div>
  );
}
