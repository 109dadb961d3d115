import type { ReactNode } from "react";

/** A control with its label to the left. */
export function Labelled({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is in `children`
    <label className="grid grid-cols-[6.5rem_minmax(0,1fr)] items-center gap-2">
      <span className="line-clamp-2 leading-tight break-words text-muted" title={label}>
        {label}
      </span>
      {children}
    </label>
  );
}
