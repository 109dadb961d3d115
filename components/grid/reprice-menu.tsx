import { Popover } from "@base-ui/react/popover";
import { Tag } from "lucide-react";
import { type ReactNode, type Ref, useRef, useState } from "react";
import { nameCycle } from "@/lib/describe-offer";
import { counted } from "@/lib/format";
import type { SelectedBillboard } from "@/lib/grid";
import { countDays } from "@/lib/period";
import { isRefusal, Refusal } from "@/lib/refusal";
import { getCycle } from "@/lib/terms";
import { parseTypedAmount } from "@/lib/typed-amount";
import type { Planner } from "../plan/use-planner";
import { Segmented } from "../ui/segmented";
import { findPrices, parsePercent, type Repricing } from "./reprice";
import type { RowContext } from "./use-row-context";

const WAYS = [
  { value: "percent", label: "By a percentage" },
  { value: "amount", label: "To an amount" },
] as const;

interface RepriceProps {
  billboards: SelectedBillboard[];
  planner: Planner;
  context: RowContext;
}

export function RepriceMenu(props: RepriceProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const box = useRef<HTMLInputElement>(null);
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger className="button h-7 px-2">
        <Tag className="size-3.5 max-sm:hidden" /> Reprice
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner side="top" sideOffset={6} className="z-50">
          <Popover.Popup aria-label="Reprice" initialFocus={box} className="panel w-72 rounded-lg p-3 outline-none">
            <RepriceForm {...props} box={box} onDone={() => setOpen(false)} />
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}

function RepriceForm({
  billboards,
  planner,
  context,
  box,
  onDone,
}: RepriceProps & { box: Ref<HTMLInputElement>; onDone(): void }): ReactNode {
  const [way, setWay] = useState<"percent" | "amount">("percent");
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState("");
  const [own, other] = new Set(billboards.map(({ dataset }) => getCycle(context.findDataset(dataset) ?? {})));
  const cycle = own && !other ? own : "4weeks";
  const negotiated = billboards.filter((row) => context.choices.findPrice(row) !== undefined).length;

  function read(): Repricing {
    const value = way === "percent" ? parsePercent(text) : parseTypedAmount(text);
    if (way === "percent" && value !== undefined) return { percent: value };
    if (value !== undefined && value >= 0 && value <= 1e10) return { to: (value * 28) / countDays(cycle) };
    throw new Refusal(
      way === "percent"
        ? "Type a percentage, such as -15 for a discount."
        : "Type an amount, such as 2,500, or 0 for a bonus.",
    );
  }
  function apply(readHow: () => Repricing): void {
    try {
      const { prices, note } = findPrices(billboards, readHow());
      if (prices.size === 0) throw new Refusal(`${note}.`);
      planner.reprice(prices, note && `. ${note}`);
      onDone();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      setRefusal(error.message);
    }
  }
  return (
    <form
      className="space-y-2 text-xs"
      onSubmit={(event) => {
        event.preventDefault();
        apply(read);
      }}
    >
      <Segmented label="How to reprice" options={WAYS} value={way} onChange={setWay} />
      <div className="flex items-end gap-2">
        <label className="grid min-w-0 grow gap-1">
          <span className="text-muted">
            {way === "percent" ? "Change from the list price, in %" : `${nameCycle(cycle)} price of each`}
          </span>
          <input
            ref={box}
            className="field"
            autoComplete="off"
            placeholder={way === "percent" ? "-15" : "2,500"}
            aria-invalid={!!refusal}
            value={text}
            onChange={({ target }) => {
              setText(target.value);
              setRefusal("");
            }}
          />
        </label>
        <button type="submit" className="button button-primary">
          Apply
        </button>
      </div>
      {negotiated > 0 && <p className="text-warn">This replaces {counted(negotiated, "negotiated rate")}.</p>}
      {refusal && (
        <p role="alert" className="text-bad">
          {refusal}
        </p>
      )}
      <p className="flex items-center justify-between gap-2 text-muted">
        <button type="button" className="link min-h-6" onClick={() => apply(() => "list")}>
          Back to list prices
        </button>
        Only plans use these.
      </p>
    </form>
  );
}
