import { type ReactNode, useState } from "react";
import type { Dataset } from "@/lib/dataset";
import { foldLabel } from "@/lib/fold-label";
import { formatCount } from "@/lib/format";
import type { PlaceGroup } from "@/lib/place-group";
import { useOperation } from "../data/use-operation";
import { Chip } from "../ui/chip";
import { TypeAhead } from "../ui/type-ahead";
import type { Search } from "./use-search";

/** Narrows the places to some brands, or to a category. `isSingle` replaces the brand rather than adding one. */
export function PlacePicker({
  search: { url, change, placeSet },
  isSingle = false,
}: {
  search: Search;
  isSingle?: boolean;
}): ReactNode {
  const kept = isSingle ? [] : url.brand;
  return (
    <>
      <PlaceGroupSearch
        label="Brand or category"
        placeholder={
          isSingle
            ? "Another brand or category"
            : url.brand.length > 0
              ? "Add a brand, or pick a category"
              : "All places: pick a brand or category"
        }
        placeSet={placeSet}
        onPick={({ field, label }) =>
          change(
            field === "brand"
              ? { brand: [...new Set([...kept, label])], category: null }
              : { brand: null, category: label },
          )
        }
      />
      {!isSingle && (
        <div className="flex flex-wrap gap-1 empty:hidden">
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

interface PlaceGroupSearchProps {
  label: string;
  placeholder: string;
  placeSet: Dataset | undefined;
  onPick(group: PlaceGroup): void;
}

export function PlaceGroupSearch({ placeSet, ...box }: PlaceGroupSearchProps): ReactNode {
  const [text, setText] = useState("");
  const { data } = useOperation("brands", placeSet && { places: placeSet.id, text }, {
    dependsOn: [placeSet?.version, placeSet?.revision],
  });
  const groups = data?.groups ?? [];
  return (
    <TypeAhead<PlaceGroup>
      {...box}
      text={text}
      onText={setText}
      // Suggestions for earlier text stay while the next load, and Enter must not pick one that no longer fits.
      items={groups.filter(({ label }) => foldLabel(label).includes(foldLabel(text)))}
      describe={({ field, label, count }) => ({
        key: field + label,
        label,
        detail: `${field} · ${formatCount(count)}`,
      })}
      empty={text ? "No brand or category has that name." : "These places have no brands or categories."}
    />
  );
}
