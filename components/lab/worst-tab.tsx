import type { ReactNode } from "react";
import { formatCount } from "@/lib/format";
import type { LatLon } from "@/lib/geo/bounds";
import type { WorstCases } from "@/lib/lab";

export function WorstTab({
  worst: { places, oneIn },
  onPick,
}: {
  worst: WorstCases;
  onPick(at: LatLon): void;
}): ReactNode {
  if (places.length === 0)
    return <p className="text-good">No place loses a billboard with this ring. Lower k to see what would be lost.</p>;
  return (
    <>
      <p className="text-muted">
        The places whose own rings lose the most. Another place's ring may still catch the same billboard.
        {oneIn > 1 && ` Sampled: one place in ${formatCount(oneIn)} was examined.`}
      </p>
      <ol aria-label="Worst places" className="-mx-3">
        {places.map(({ key, id, name, lost, inRange, lat, lon }) => (
          <li key={key}>
            <button
              type="button"
              className="flex w-full gap-2 border-t border-line px-3 py-2 text-left -outline-offset-2 hover:bg-sunken"
              onClick={() => onPick({ lat, lon })}
            >
              <span className="grow truncate">
                {name || "Place"} <span className="text-xs text-muted">{id}</span>
              </span>
              <span className="whitespace-nowrap">
                loses <strong className="font-semibold text-bad">{formatCount(lost)}</strong> of {formatCount(inRange)}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
