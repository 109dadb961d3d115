import type { Dataset } from "@/lib/dataset";
import type { Filter } from "@/lib/filter";
import { locateColumn } from "@/lib/locate-column";
import { findBillboardSets } from "@/lib/search-notes";
import { type UrlChange, withoutBillboards } from "@/lib/search-url";
import type { Search } from "../search/use-search";

const hasColumn = (datasets: Dataset[], { column }: Filter): boolean =>
  datasets.length === 0 || locateColumn(datasets, column).some(Boolean);

/** Takes one dataset out of the search, with the filters and rules on the columns that only it had. */
export function leaveOutBillboards({ url, datasets = [] }: Search, name: string): UrlChange {
  const left = withoutBillboards(url, name);
  const others = findBillboardSets(datasets, left.billboards ?? []);
  const isKept = (filter: Filter): boolean => hasColumn(others, filter);
  return { ...left, where: left.where?.filter(isKept) ?? null, spend: left.spend?.filter(isKept) ?? null };
}

/** The columns that the address names and its datasets lack, as after an import, and the change that drops them. */
export function findLostColumns({ url, datasets = [], placeSet }: Search): { columns: string[]; without: UrlChange } {
  const [billboardSets, placeSets] = [findBillboardSets(datasets, url.billboards), placeSet ? [placeSet] : []];
  const lost = new Set<string>();
  function keep<Rule extends Filter>(rules: Rule[], among: Dataset[]): Rule[] {
    const kept = rules.filter((rule) => hasColumn(among, rule));
    for (const rule of rules) if (!kept.includes(rule)) lost.add(rule.column);
    return kept;
  }
  const without = {
    where: keep(url.where, billboardSets),
    spend: keep(url.spend, billboardSets),
    "place-where": keep(url["place-where"], placeSets),
    "radius-for": keep(url["radius-for"], placeSets),
    priority: keep(url.priority, placeSets),
    "least-for": keep(url["least-for"], placeSets),
  };
  return { columns: [...lost], without };
}
