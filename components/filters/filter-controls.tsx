import type { ReactNode } from "react";
import { filterColumns } from "@/lib/filter";
import type { Search } from "../search/use-search";
import { Chip } from "../ui/chip";
import { Section } from "../ui/section";
import { FilterEditor } from "./filter-editor";

export function FilterControls({ search: { url, change, answer, datasets = [] } }: { search: Search }): ReactNode {
  const billboardSets = datasets.filter(({ kind, name }) => kind === "billboards" && url.billboards.includes(name));
  return (
    <Section title="Filters">
      {url.area && <Chip label="Only in the area on the map" onRemove={() => change({ area: null })} />}
      <FilterEditor
        key={billboardSets.map(({ id }) => id).join()}
        columns={filterColumns("billboards", billboardSets)}
        filters={url.where}
        onChange={(where) => change({ where })}
        counts={answer && { question: answer.question }}
      />
    </Section>
  );
}
