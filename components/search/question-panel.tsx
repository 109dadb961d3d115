import type { ReactNode } from "react";
import { ImportButton } from "../datasets/import-button";
import { ExclusionControls } from "../filters/exclusion-controls";
import { FilterControls } from "../filters/filter-controls";
import { PlaceFilterControls } from "../filters/place-filter-controls";
import { Section } from "../ui/section";
import { DatasetPicker } from "./dataset-picker";
import { PlacePicker } from "./place-picker";
import { RadiusControl } from "./radius-control";
import { RingControls } from "./ring-controls";
import type { Search } from "./use-search";
import { WeightControls } from "./weight-controls";

interface QuestionPanelProps {
  search: Search;
  isLab?: boolean;
  /** Given where the map can draw an area for the places. */
  onDrawPlaceArea?(): void;
}

export function QuestionPanel({ search, isLab = false, onDrawPlaceArea }: QuestionPanelProps): ReactNode {
  // The lab shows only those that came with the search.
  const { where, area, exclude } = search.url;
  return (
    <>
      <Section
        title="Find billboards near"
        aside={<ImportButton className="link flex min-h-6 items-center gap-1 text-xs" />}
      >
        <PlacePicker search={search} />
        <DatasetPicker search={search} />
        <PlaceFilterControls search={search} onDraw={onDrawPlaceArea} />
      </Section>
      <RadiusControl search={search} />
      {!isLab && <WeightControls search={search} />}
      {(!isLab || where.length > 0 || area) && <FilterControls search={search} />}
      {(!isLab || exclude.length > 0) && <ExclusionControls search={search} />}
      <RingControls search={search} />
    </>
  );
}
