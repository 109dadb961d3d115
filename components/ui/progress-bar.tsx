import type { ReactNode } from "react";

/** At either end the work has no measure, so the bar shows only that it goes on. */
export function ProgressBar({ label, share }: { label: string; share: number }): ReactNode {
  return <progress aria-label={label} className="progress" value={share > 0 && share < 1 ? share : undefined} />;
}
