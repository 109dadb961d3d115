import { ChevronRight, LocateFixed, Star } from "lucide-react";
import type { ReactNode } from "react";
import type { PlaceRow } from "@/lib/by-place";
import { labelId, namePlace } from "@/lib/describe-places";
import { counted } from "@/lib/format";
import type { ViewProps } from "./billboard-line";

interface PlaceCellProps extends ViewProps {
  place: PlaceRow;
  isOpen: boolean;
  onToggle(): void;
}

export function PlaceCell({ planner, focus, place, isOpen, onToggle }: PlaceCellProps): ReactNode {
  const isSearched = !planner.isWanted || planner.sharesPlaces;
  const isSelected = isSearched && focus.place === place.key;
  return (
    <th
      scope="row"
      className={`flex h-7.5 items-center gap-1 self-start font-normal @max-[52rem]:col-span-full ${isSelected ? "bg-accent-wash" : ""}`}
    >
      <button
        type="button"
        aria-expanded={isOpen}
        title={namePlace(place)}
        className="flex h-full min-w-0 grow items-center gap-1.5 text-left -outline-offset-2"
        onClick={onToggle}
      >
        <ChevronRight className={`size-3.5! text-muted ${isOpen ? "rotate-90" : ""}`} />
        {place.name && <span className="truncate font-medium">{place.name}</span>}
        <span className={`truncate ${place.name ? "max-w-3/5 shrink-0 text-muted" : "font-medium"}`}>
          {place.name ? labelId(place.id) : place.id}
        </span>
        {place.isPriority && <Star role="img" aria-label="Priority" className="size-3! fill-current text-cost" />}
      </button>
      {!planner.isWanted && (
        <span className="shrink-0 text-muted tabular-nums">{counted(place.count, "match", "matches")}</span>
      )}
      <button
        type="button"
        className="icon-button size-6"
        aria-label={`Show ${namePlace(place)} on the map`}
        title="Show on the map"
        onClick={() => (isSearched ? focus.selectPlace(place.key, place) : focus.select(place))}
      >
        <LocateFixed className="size-3.5!" />
      </button>
    </th>
  );
}
