import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

interface FoldProps {
  title: string;
  /** Shown to the right of the title. */
  value?: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** One line that opens to its details. */
export function Fold({ title, value, startsOpen, children }: FoldProps): ReactNode {
  return (
    <details className="group" open={startsOpen}>
      <summary className="flex min-h-6 items-center gap-1">
        {title} <ChevronRight className="size-3.5 text-muted group-open:rotate-90" />
        <span className="ml-auto font-semibold">{value}</span>
      </summary>
      <div className="pb-1.5">{children}</div>
    </details>
  );
}
