import type { ReactNode } from "react";
import { counted } from "@/lib/format";
import type { Question } from "@/lib/search-request";
import { useOperation } from "../data/use-operation";
import { css, PALETTES } from "../map/palette";
import { useTheme } from "../ui/use-theme";
import { FATE_MARKS } from "./fate-marks";

interface LabKeyProps {
  question: Question | undefined;
  cell: string | undefined;
  className: string;
}

/** What the lab's shapes mean, and the facts of one cell. On a phone it lies in the panel, clear of the ring. */
export function LabKey({ question, cell: id, className }: LabKeyProps): ReactNode {
  const palette = PALETTES[useTheme()[0]];
  const { data: cell } = useOperation("labCell", question && id ? { question, cell: id } : undefined);
  const entries = [
    ["The true circle", { border: `2.5px solid ${css(palette.place)}` }],
    ["What the ring is sure to hold", { border: `1px solid ${css(palette.ink)}` }],
    ["The ring, paler with each step", { background: css(palette.ring), opacity: 0.45 }],
    ["In the circle, outside the ring", { background: css(FATE_MARKS.missed.colour), opacity: 0.3 }],
  ] as const;
  const area = (m2: number): string => `${(m2 / 1e6).toLocaleString("en-US", { maximumSignificantDigits: 4 })} km²`;
  return (
    <section aria-label="Key" className={`space-y-1.5 text-xs ${className}`}>
      {cell && (
        <p className="border-b border-line pb-2 text-muted">
          <span className="block font-mono font-semibold text-ink">{cell.cell}</span>
          {cell.isPentagon ? "Pentagon" : "Hexagon"} at resolution {cell.resolution}, {area(cell.areaM2)}
          <br />
          {counted(cell.billboards, "billboard")}, {counted(cell.places, "place")}
        </p>
      )}
      {entries.map(([label, style]) => (
        <p key={label} className="flex items-center gap-2">
          <span className="size-3.5 rounded-full" style={style} /> {label}
        </p>
      ))}
    </section>
  );
}
