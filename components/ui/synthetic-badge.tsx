import type { ReactNode } from "react";

export function SyntheticBadge({ className = "mb-1.5" }: { className?: string }): ReactNode {
  return (
    <span
      className={`inline-block rounded-full border border-line px-2 text-[11px] font-medium text-muted ${className}`}
    >
      Synthetic demo data
    </span>
  );
}
