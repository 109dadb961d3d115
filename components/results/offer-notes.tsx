import type { ReactNode } from "react";

interface OfferNotesProps {
  facts: (string | false | undefined)[];
  cautions: string[];
  className?: string;
}

/** The small print of a billboard's row. */
export function OfferNotes({ facts, cautions, className = "" }: OfferNotesProps): ReactNode {
  const text = facts.filter(Boolean).join(" · ");
  if (!text && cautions.length === 0) return null;
  return (
    <span className={`flex flex-wrap items-center gap-x-1.5 gap-y-0.5 text-xs text-muted ${className}`}>
      {text && <span className="min-w-0 break-words">{text}</span>}
      {cautions.map((caution) => (
        <span key={caution} className="truncate rounded bg-warn-wash px-1.5 text-[11px] text-warn">
          {caution}
        </span>
      ))}
    </span>
  );
}
