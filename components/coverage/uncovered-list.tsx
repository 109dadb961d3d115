import type { ReactNode } from "react";
import { CAUSES, type UncoveredPlace } from "@/lib/coverage";
import { formatLength, type UnitSystem } from "@/lib/units";

export function ListButton({ title, note, onClick }: { title: ReactNode; note: string; onClick(): void }): ReactNode {
  return (
    <li>
      <button
        type="button"
        className="block w-full border-t border-line px-3 py-1.5 text-left -outline-offset-2 hover:bg-sunken"
        onClick={onClick}
      >
        <span className="block truncate font-medium">{title}</span>
        <span className="text-xs text-muted">{note}</span>
      </button>
    </li>
  );
}

export function UncoveredList({
  places,
  units,
  onPick,
}: {
  places: UncoveredPlace[];
  units: UnitSystem;
  onPick(place: UncoveredPlace): void;
}): ReactNode {
  const ownRadius = ({ radiusM }: UncoveredPlace): string =>
    radiusM ? ` (its radius is ${formatLength(radiusM, units)})` : "";
  const remedy = ({ cause, coverRadiusM }: UncoveredPlace): string =>
    coverRadiusM === undefined || cause === "missed"
      ? ""
      : coverRadiusM === null
        ? "; none within 50 miles"
        : `; ${formatLength(roundedUp(coverRadiusM, units), units)} would cover it`;
  return (
    <ul aria-label="Uncovered places" className="-mx-3">
      {places.map((place) => (
        <ListButton
          key={place.key}
          title={`${place.name || "Place"} · ${place.id}`}
          note={CAUSES[place.cause] + ownRadius(place) + remedy(place)}
          onClick={() => onPick(place)}
        />
      ))}
    </ul>
  );
}

/** By half of the last digit that any unit shows, so that the radius shown is never too short. */
const roundedUp = (metres: number, units: UnitSystem): number =>
  metres + (metres < (units === "km" ? 999 : 300) ? 0.5 : 8.1);
