import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface ToolButtonProps {
  icon: LucideIcon;
  label: string;
  /** Follows the label in its tooltip. */
  tip?: string;
  isPressed?: boolean;
  onClick(): void;
}

export function ToolButton({ icon: Icon, label, tip, isPressed, onClick }: ToolButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      aria-pressed={isPressed}
      title={tip ? `${label} (${tip})` : label}
      className="icon-button text-ink aria-pressed:bg-accent aria-pressed:text-on-accent"
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}

export function ToolGroup({ className = "", children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <div
      className={`pointer-events-auto flex h-8 shrink-0 items-center rounded-md border border-line bg-panel px-px shadow-sm ${className}`}
    >
      {children}
    </div>
  );
}
