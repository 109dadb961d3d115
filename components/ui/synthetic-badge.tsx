import type { ReactNode } from "react";

export function SyntheticBadge(): ReactNode {
  return (
    <span className="mb-1.5 inline-block rounded-full border border-line px-2 text-[11px] font-medium text-muted">
      Synthetic demo data
    </span>
  );
}
