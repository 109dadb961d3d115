import { X } from "lucide-react";
import type { ReactNode } from "react";

export function Chip({ label, onRemove }: { label: string; onRemove(): void }): ReactNode {
  return (
    <span className="inline-flex max-w-full items-center rounded-full bg-accent-wash pl-2.5 font-medium text-accent">
      <span className="truncate">{label}</span>
      <button
        type="button"
        aria-label={`Remove ${label}`}
        onClick={onRemove}
        className="grid size-6 shrink-0 place-items-center rounded-full hover:bg-accent/15"
      >
        <X className="size-3.5" />
      </button>
    </span>
  );
}
