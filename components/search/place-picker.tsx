import { type ReactNode, useState } from "react";
import { foldLabel } from "@/lib/fold-label";
import { formatCount } from "@/lib/format";
import type { PlaceGroup } from "@/lib/place-group";
import { useRouteQuery } from "../data/use-route-query";
import { Chip } from "../ui/chip";
import { TypeAhead } from "../ui/type-ahead";
import type { Search } from "./use-search";

/** Narrows the places to some brands, or to a category. */
export function PlacePicker({ search: { url, change, datasets } }: { search: Search }): ReactNode {
  const [text, setText] = useState("");
  const placeSet = datasets?.find(({ kind, name }) => kind === "places" && name === url.places);
  const { data: groups = [] } = useRouteQuery<PlaceGroup[]>(
    "/api/place-groups",
    placeSet && { places: placeSet.name, text, placeSet },
  );
  // Suggestions for earlier text stay while the next load, and Enter must not pick one that no longer fits.
  const offered = groups.filter(
    ({ field, label }) =>
      foldLabel(label).includes(foldLabel(text)) && !(field === "brand" ? url.brand : [url.category]).includes(label),
  );
  const isNarrowed = url.brand.length > 0 || url.category !== null;
  return (
    <>
      <TypeAhead
        label="Brand or category"
        placeholder={url.brand.length > 0 ? "Add a brand, or pick a category" : "All places: pick a brand or category"}
        text={text}
        onText={setText}
        items={offered}
        describe={({ field, label, count }) => ({
          key: field + label,
          label,
          detail: `${field} · ${formatCount(count)}`,
        })}
        onPick={({ field, label }) =>
          change(
            field === "brand" ? { brand: [...url.brand, label], category: null } : { brand: null, category: label },
          )
        }
        empty={text ? "No brand or category has that name." : "These places have no brands or categories."}
      />
      {isNarrowed && (
        <div className="flex flex-wrap gap-1">
          {url.brand.map((brand) => (
            <Chip
              key={brand}
              label={brand}
              onRemove={() => change({ brand: url.brand.filter((other) => other !== brand) })}
            />
          ))}
          {url.category !== null && <Chip label={url.category} onRemove={() => change({ category: null })} />}
        </div>
      )}
    </>
  );
}
