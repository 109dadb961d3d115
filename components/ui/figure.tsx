import type { ReactNode } from "react";

export function Figure({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <div className="flex flex-col-reverse justify-end">
      <dt className="text-xs text-muted">{label}</dt>
      <dd className="text-base leading-snug font-semibold tracking-tight">{value}</dd>
    </div>
  );
}
