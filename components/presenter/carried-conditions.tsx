import type { ReactNode } from "react";
import { describeExclusion } from "@/lib/exclusion";
import { radiusRuleText } from "@/lib/radius-rule";
import type { UrlChange } from "@/lib/search-url";
import { labelFilter } from "../filters/filter-labels";
import type { Search } from "../search/use-search";
import { Chip } from "../ui/chip";

/** What a planner's address brought along. It changes the figures, so it is shown, and can be taken off. */
export function CarriedConditions({ search: { url, change } }: { search: Search }): ReactNode {
  const without = <Item,>(items: Item[], item: Item): Item[] => items.filter((other) => other !== item);
  const one = (isGiven: unknown, label: string, removal: UrlChange): [string, UrlChange][] =>
    isGiven ? [[label, removal]] : [];
  const chips = [
    ...url.where.flatMap((filter) => one(true, labelFilter(filter), { where: without(url.where, filter) })),
    ...url["place-where"].flatMap((filter) =>
      one(true, `Places: ${labelFilter(filter)}`, { "place-where": without(url["place-where"], filter) }),
    ),
    ...url.exclude.flatMap((rule) =>
      one(true, `Keep ${describeExclusion(rule)}`, { exclude: without(url.exclude, rule) }),
    ),
    ...url["radius-for"].flatMap((rule) =>
      one(true, `Radius: ${radiusRuleText(rule)}`, { "radius-for": without(url["radius-for"], rule) }),
    ),
    ...one(url["radius-column"], `Radii from ${url["radius-column"]}`, { "radius-column": null }),
    ...one(url.area, "Billboards in a drawn area", { area: null }),
    ...one(url["place-area"], "Places in a drawn area", { "place-area": null }),
    ...one(url.start, `Free from ${url.start} for ${url.weeks} weeks`, { start: null, weeks: null }),
  ];
  return (
    <div className="flex flex-wrap gap-1 empty:hidden">
      {chips.map(([label, removal]) => (
        <Chip key={label} label={label} onRemove={() => change(removal)} />
      ))}
    </div>
  );
}
