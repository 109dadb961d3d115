import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";

interface MapCardProps {
  label: string;
  title: string;
  /** Buttons beside the title. */
  tools?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** A card that floats over the map, or on a phone covers the panel below it. It takes the focus, and gives it back. */
export function MapCard({ label, title, tools, onClose, children }: MapCardProps): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    body.current?.focus({ preventScroll: true });
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body)
        opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <section
      aria-label={label}
      className="panel pointer-events-auto flex max-h-full w-78 flex-col max-lg:fixed max-lg:inset-x-0 max-lg:bottom-0 max-lg:h-[calc(58dvh-4.75rem)] max-lg:w-auto max-lg:rounded-b-none"
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <div className="flex items-center py-2 pr-2 pl-3">
        <h2 className="grow truncate text-sm font-semibold">{title}</h2>
        {tools}
        <button type="button" className="icon-button" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={body} tabIndex={0} className="outline-none mb-3 space-y-2.5 overflow-y-auto px-3">
        {children}
      </div>
    </section>
  );
}
