import { Ban, Pin } from "lucide-react";
import type { ReactNode } from "react";
import { isNamed, priceEntry, qualifiedId } from "@/lib/billboard-choice";
import type { Billboard } from "@/lib/search-result";
import { AmountBox } from "./plan-controls";
import type { Planner } from "./use-planner";

/** A billboard's negotiated price, pin and ban. */
export function BillboardChoices({
  billboard,
  planner,
  currency,
}: {
  billboard: Billboard;
  planner: Planner;
  currency: string;
}): ReactNode {
  const { id, cost } = billboard;
  const { id: priceName = qualifiedId(billboard), price } = priceEntry(planner.url.price, billboard) ?? {};
  const nameIn = (names: string[]): string => names.find((name) => isNamed(billboard, name)) ?? qualifiedId(billboard);
  const [pin, ban] = [nameIn(planner.url.pin), nameIn(planner.url.ban)];
  const pressed = "icon-button aria-pressed:bg-accent aria-pressed:text-on-accent";
  return (
    <div className="flex max-w-40 flex-wrap items-center justify-end gap-0.5">
      <AmountBox
        label={`Four-week price of ${id}`}
        placeholder="No price"
        className={`w-21 text-xs ${price ? "border-accent" : ""}`}
        amount={price ?? cost}
        currency={currency}
        onChange={(typed) => planner.setPrice(priceName, typed === cost ? null : typed)}
      />
      <button
        type="button"
        className={pressed}
        aria-label={`Pin ${id}`}
        title="Pin: always buy"
        aria-pressed={planner.url.pin.includes(pin)}
        onClick={() => planner.togglePin(pin)}
      >
        <Pin />
      </button>
      <button
        type="button"
        className={pressed}
        aria-label={`Ban ${id}`}
        title="Ban: never buy"
        aria-pressed={planner.url.ban.includes(ban)}
        onClick={() => planner.toggleBan(ban)}
      >
        <Ban />
      </button>
    </div>
  );
}
