import type { ReactNode } from "react";
import { formatCompact, formatCount, formatShare } from "@/lib/format";
import { RESOLUTIONS, type Ring } from "@/lib/geo/ring";
import { GRID_KS, type GridSquare, type RingGrid } from "@/lib/lab";

export function GridTab({
  grid: { squares, oneIn },
  ring,
  onPick,
}: {
  grid: RingGrid;
  ring: Ring;
  onPick(ring: Ring): void;
}): ReactNode {
  return (
    <>
      <p className="text-muted">
        Each square has the share of true matches found and, below it, the candidates for each match. Click one to use
        it. {oneIn > 1 ? `Sampled: one billboard in ${formatCount(oneIn)}.` : "Every billboard was examined."}
      </p>
      <table className="-mx-1 w-[calc(100%+0.5rem)] table-fixed border-separate border-spacing-0.5 text-center text-[10px]">
        <caption className="text-xs text-muted">Resolution across, k down</caption>
        <thead>
          <tr>
            <th className="w-4 font-medium text-muted">k</th>
            {RESOLUTIONS.map((resolution) => (
              <th key={resolution} scope="col">
                {resolution}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {GRID_KS.map((k) => (
            <tr key={k}>
              <th scope="row">{k}</th>
              {squares
                .filter((square) => square.k === k)
                .map((square) => (
                  <td key={square.resolution} className="p-0">
                    <Square
                      square={square}
                      isCurrent={square.resolution === ring.resolution && k === ring.k}
                      onPick={onPick}
                    />
                  </td>
                ))}
            </tr>
          ))}
        </tbody>
      </table>
      {squares.some((square) => square.isTooCostly) && (
        <p className="text-xs text-muted">Struck-out squares are too costly to run on this search.</p>
      )}
    </>
  );
}

function Square({
  square,
  isCurrent,
  onPick,
}: {
  square: GridSquare;
  isCurrent: boolean;
  onPick(ring: Ring): void;
}): ReactNode {
  const { resolution, k, recall, candidatesPerMatch, isTooCostly } = square;
  const found = recall === null ? "–" : formatShare(recall, 1);
  const candidates =
    candidatesPerMatch === null
      ? "–"
      : candidatesPerMatch < 10
        ? candidatesPerMatch.toFixed(1)
        : formatCompact(Number(candidatesPerMatch.toPrecision(2)));
  // Blue where nothing is lost, strongest where least is wasted; orange by how much is lost.
  const tint =
    recall === 1
      ? `rgb(0 114 190 / ${0.34 / Math.max(1, Math.log10(candidatesPerMatch ?? 1) ** 2)})`
      : `rgb(230 110 0 / ${0.08 + 0.32 * (1 - (recall ?? 1))})`;
  return (
    <button
      type="button"
      disabled={isTooCostly}
      aria-pressed={isCurrent}
      aria-label={`Resolution ${resolution}, k = ${k}: ${found} found, ${candidates} candidates per match${isTooCostly ? ", too costly" : ""}`}
      style={{ background: tint }}
      className="w-full rounded py-1 leading-tight disabled:line-through disabled:opacity-45 aria-pressed:ring-2 aria-pressed:ring-ink"
      onClick={() => onPick({ resolution, k })}
    >
      <span className="block font-semibold">{found}</span>
      {candidates}
    </button>
  );
}
