import { type ReactNode, useEffect, useEffectEvent } from "react";

/** Each is also the id of its element. */
export const PARTS = ["question", "answer", "map", "grid"] as const;
export type Part = (typeof PARTS)[number];

interface SkipLinksProps {
  parts: readonly Part[];
  onSkip(part: Part): void;
}

/** The page's first stops, which only the keyboard sees. From anywhere, F6 goes to the next part and Shift+F6 back. */
export function SkipLinks({ parts, onSkip }: SkipLinksProps): ReactNode {
  const cycle = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "F6" || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    const here = parts.findIndex((part) => document.activeElement?.closest(`#${part}`));
    const next = parts.at(event.shiftKey ? Math.max(here, 0) - 1 : (here + 1) % parts.length);
    if (next) onSkip(next);
  });
  useEffect(() => {
    addEventListener("keydown", cycle);
    return () => removeEventListener("keydown", cycle);
  }, []);
  return parts.map((part) => (
    <button
      key={part}
      type="button"
      className="button button-primary fixed top-2 left-2 z-50 not-focus:sr-only"
      onClick={() => onSkip(part)}
    >
      Skip to the {part}
      <span aria-hidden className="font-normal">
        · F6 goes from part to part
      </span>
    </button>
  ));
}
