import type { ReactNode } from "react";
import { type Filter, filterColumns } from "@/lib/filter";
import type { Search } from "../search/use-search";
import { Chip } from "../ui/chip";
import { Section } from "../ui/section";
import { FilterChips } from "./filter-chips";
import { FilterEditor } from "./filter-editor";

export function FilterControls({ search: { url, change, answer, datasets = [] } }: { search: Search }): ReactNode {
  const billboardSets = datasets.filter(({ kind, name }) => kind === "billboards" && url.billboards.includes(name));
  const filters = { filters: url.where, onChange: (where: Filter[]) => change({ where }) };
  return (
    <Section title="Billboard filters">
      <FilterChips {...filters}>
        {url.area && <Chip label="Only in the area on the map" onRemove={() => change({ area: null })} />}
      </FilterChips>
      <FilterEditor
        {...filters}
        key={billboardSets.map(({ id }) => id).join()}
        columns={filterColumns("billboards", billboardSets)}
        counted={answer && { operation: "matchValues", of: answer.question }}
      />
    </Section>
  );
}
