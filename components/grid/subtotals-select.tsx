import { Sigma } from "lucide-react";
import type { ReactNode } from "react";
import { GROUPINGS, type Grouping } from "@/lib/grid";

/** The browser's own list, under the face of a button that can shrink to its icon. */
export function SubtotalsSelect({
  by,
  onChange,
}: {
  by: Grouping | null;
  onChange(by: Grouping | null): void;
}): ReactNode {
  return (
    <span
      className={`button relative h-7 px-2 text-xs outline-offset-1 outline-accent has-focus-visible:outline-2 ${by ? "border-accent text-accent" : ""}`}
    >
      <Sigma className="size-3.5" />
      <span aria-hidden className="@max-3xl:hidden">
        {by ? `By ${by}` : "Subtotals"}
      </span>
      <select
        aria-label="Subtotals"
        className="absolute inset-0 w-full bg-panel text-ink opacity-0"
        value={by ?? ""}
        onChange={({ target }) => onChange((target.value as Grouping) || null)}
      >
        <option value="">No subtotals</option>
        {GROUPINGS.map((each) => (
          <option key={each} value={each}>
            Subtotals by {each}
          </option>
        ))}
      </select>
    </span>
  );
}
