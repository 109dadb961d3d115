import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";

interface DisclosureProps {
  isOpen: boolean;
  onChange(isOpen: boolean): void;
  children: ReactNode;
}

/** A link that shows or hides the controls below it. */
export function Disclosure({ isOpen, onChange, children }: DisclosureProps): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={isOpen}
      className="link flex min-h-6 shrink-0 items-center gap-0.5 text-xs"
      onClick={() => onChange(!isOpen)}
    >
      {children} <ChevronDown className={`size-3.5 ${isOpen ? "rotate-180" : ""}`} />
    </button>
  );
}
