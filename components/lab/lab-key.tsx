import type { ReactNode } from "react";
import { counted } from "@/lib/format";
import type { CellFacts } from "@/lib/lab";
import { css, type Palette } from "../map/palette";
import { FATE_MARKS } from "./fate-marks";

/** What the lab's shapes mean, and the facts of the cell under the pointer. */
export function LabKey({ palette, cell }: { palette: Palette; cell: CellFacts | undefined }): ReactNode {
  const entries = [
    ["The true circle", { border: `2.5px solid ${css(palette.place)}` }],
    ["What the ring is sure to hold", { border: `1px solid ${css(palette.ink)}` }],
    ["The ring, paler with each step", { background: css(palette.ring), opacity: 0.45 }],
    ["In the circle, outside the ring", { background: css(FATE_MARKS.missed.colour), opacity: 0.3 }],
  ] as const;
  const area = (m2: number): string => `${(m2 / 1e6).toLocaleString("en-US", { maximumSignificantDigits: 4 })} km²`;
  return (
    <section aria-label="Key" className="panel pointer-events-auto w-60 space-y-1.5 px-3 py-2 text-xs">
      {cell && (
        <p className="border-line text-muted lg:border-b lg:pb-2">
          <span className="block font-mono font-semibold text-ink">{cell.cell}</span>
          {cell.isPentagon ? "Pentagon" : "Hexagon"} at resolution {cell.resolution}, {area(cell.areaM2)}
          <br />
          {counted(cell.billboards, "billboard")}, {counted(cell.places, "place")}
        </p>
      )}
      {entries.map(([label, style]) => (
        <p key={label} className="flex items-center gap-2 max-lg:hidden">
          <span className="size-3.5 rounded-full" style={style} /> {label}
        </p>
      ))}
    </section>
  );
}
