import type { ReactNode } from "react";

export interface Tooltip {
  x: number;
  y: number;
  /** The first is its title. */
  lines: string[];
  /** Of the part of the map that no panel covers. */
  openWidth: number;
}

const GAP_PIXELS = 18;
const TALLEST_PIXELS = 130;

/** Above the pointer or, near the top, below it. It slides along with the pointer, so that it stays on the map. */
export function MapTooltip({ x, y, lines: [title, ...lines], openWidth }: Tooltip): ReactNode {
  const isBelow = y < TALLEST_PIXELS + GAP_PIXELS;
  return (
    <div
      role="tooltip"
      className="panel pointer-events-none absolute z-20 w-max max-w-64 rounded-lg px-2.5 py-1.5 text-xs"
      style={{
        left: x,
        top: y + (isBelow ? GAP_PIXELS : -GAP_PIXELS),
        translate: `clamp(${4 - x}px, -50%, ${openWidth - x - 4}px - 100%) ${isBelow ? 0 : -100}%`,
      }}
    >
      <p className="font-semibold">{title}</p>
      <p className="whitespace-pre-line text-muted">{lines.join("\n")}</p>
    </div>
  );
}
