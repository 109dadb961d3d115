import { type ReactNode, useState } from "react";
import type { Disclosure } from "@/lib/disclosure";
import { useIsPresenter } from "../providers";

const USUAL_MARKUP = "15";

/** Whether a client sees vendors and prices. It belongs in a form, which refuses a blank or impossible mark-up. */
export function DisclosureFields({
  value: { vendors, markup },
  onChange,
}: {
  value: Disclosure;
  onChange(value: Disclosure): void;
}): ReactNode {
  const [typed, setTyped] = useState(markup === undefined ? USUAL_MARKUP : String(markup));
  const hasPrices = markup !== undefined;
  return (
    <div className="space-y-1">
      <label className="flex min-h-7 items-center gap-2">
        <input
          type="checkbox"
          checked={!!vendors}
          onChange={({ target }) => onChange({ vendors: target.checked, markup })}
        />
        Show vendors, and their ids
      </label>
      <div hidden={useIsPresenter()} className="flex min-h-8 flex-wrap items-center gap-2">
        <label className="flex grow items-center gap-2">
          <input
            type="checkbox"
            checked={hasPrices}
            onChange={({ target }) => onChange({ vendors, markup: target.checked ? Number(typed) : undefined })}
          />
          Show client prices
        </label>
        {hasPrices && (
          <label className="flex items-center gap-2 text-muted">
            Mark-up
            <input
              type="number"
              className="field w-20 text-right text-ink"
              required
              min={1}
              max={1000}
              step="any"
              value={typed}
              onChange={({ target }) => {
                setTyped(target.value);
                onChange({ vendors, markup: Number(target.value) });
              }}
            />
            %
          </label>
        )}
      </div>
    </div>
  );
}
