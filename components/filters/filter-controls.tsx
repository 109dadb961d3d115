import type { ReactNode } from "react";
import type { Filter } from "@/lib/filter";
import { findBillboardSets } from "@/lib/search-notes";
import type { Search } from "../search/use-search";
import { Chip } from "../ui/chip";
import { Section } from "../ui/section";
import { ColumnNotes } from "./column-notes";
import { FilterChips } from "./filter-chips";
import { FilterEditor } from "./filter-editor";
import { leaveOutBillboards } from "./lost-columns";

export function FilterControls({ search }: { search: Search }): ReactNode {
  const { url, change, answer, datasets = [] } = search;
  const billboardSets = findBillboardSets(datasets, url.billboards);
  const filters = { filters: url.where, onChange: (where: Filter[]) => change({ where }) };
  // No dataset can lack `dataset`.
  const markNew = (filter: Filter): Filter =>
    url.where.includes(filter) || filter.column === "dataset" ? filter : { ...filter, ifPresent: true };
  return (
    <Section title="Billboard filters">
      <FilterChips {...filters}>
        {url.area && <Chip label="Only in the area on the map" onRemove={() => change({ area: null })} />}
      </FilterChips>
      <FilterEditor
        key={billboardSets.map(({ id }) => id).join()}
        kind="billboards"
        datasets={billboardSets}
        filters={url.where}
        onChange={(where) => change({ where: where.map(markNew) })}
        counted={answer && { operation: "matchValues", of: answer.question }}
      />
      <ColumnNotes
        {...filters}
        datasets={billboardSets}
        onLeaveOut={({ name }) => change(leaveOutBillboards(search, name))}
      />
    </Section>
  );
}
