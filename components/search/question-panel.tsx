import type { ReactNode } from "react";
import { ImportButton } from "../datasets/import-button";
import { ExclusionControls } from "../filters/exclusion-controls";
import { FilterControls } from "../filters/filter-controls";
import { Section } from "../ui/section";
import { DatasetPicker } from "./dataset-picker";
import { PlacePicker } from "./place-picker";
import { RadiusControl } from "./radius-control";
import { RingControls } from "./ring-controls";
import type { Search } from "./use-search";
import { WeightControls } from "./weight-controls";

export function QuestionPanel({ search, isLab = false }: { search: Search; isLab?: boolean }): ReactNode {
  return (
    <>
      <Section
        title="Find billboards near"
        aside={<ImportButton className="link flex min-h-6 items-center gap-1 text-xs" />}
      >
        <PlacePicker search={search} />
        <DatasetPicker search={search} />
      </Section>
      <RadiusControl search={search} />
      {!isLab && <WeightControls search={search} />}
      {!isLab && <FilterControls search={search} />}
      {!isLab && <ExclusionControls search={search} />}
      <RingControls search={search} />
    </>
  );
}
