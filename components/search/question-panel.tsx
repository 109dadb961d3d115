import type { ReactNode } from "react";
import { ImportButton } from "../datasets/import-button";
import { ExclusionControls } from "../filters/exclusion-controls";
import { FilterControls } from "../filters/filter-controls";
import { PlaceFilterControls } from "../filters/place-filter-controls";
import { ChoiceControls } from "../plan/choice-controls";
import { MoneyControls } from "../plan/money-controls";
import { PlaceRules } from "../plan/place-rules";
import { RevisionControls } from "../plan/revision-controls";
import { SpendRules } from "../plan/spend-rules";
import type { Planner } from "../plan/use-planner";
import { useTab } from "../results/use-tab";
import { FirstSteps } from "../start/first-steps";
import { Section } from "../ui/section";
import { useIsWide } from "../ui/use-media-query";
import { DatasetPicker } from "./dataset-picker";
import { DateControls } from "./date-controls";
import { PlacePicker } from "./place-picker";
import { RadiusControl } from "./radius-control";
import { RingControls } from "./ring-controls";
import type { Search } from "./use-search";
import { WeightControls } from "./weight-controls";

interface QuestionPanelProps {
  search: Search;
  /** Absent in the lab. */
  planner?: Planner;
  /** Given where the map can draw an area for the places. */
  onDrawPlaceArea?(): void;
}

/** In the Plan view it reads as a brief, from the money down. */
export function QuestionPanel({ search, planner, onDrawPlaceArea }: QuestionPanelProps): ReactNode {
  const isWide = useIsWide();
  const isLab = !planner;
  const brief = useTab()[0] === "Plan" && planner && { search, planner };
  // The lab shows only those that came with the search.
  const { where, area, exclude, start } = search.url;
  return (
    <>
      {!isWide && !isLab && search.answer && <FirstSteps search={search} />}
      {brief && <MoneyControls {...brief} />}
      {brief && <RevisionControls {...brief} />}
      <Section
        title={brief ? "Buy billboards near" : "Find billboards near"}
        aside={<ImportButton className="link flex min-h-6 items-center gap-1 text-xs" />}
      >
        <PlacePicker search={search} />
        <DatasetPicker search={search} />
        <PlaceFilterControls search={search} onDraw={onDrawPlaceArea} />
      </Section>
      <RadiusControl search={search} />
      {brief && <PlaceRules {...brief} />}
      {brief && <SpendRules {...brief} />}
      {!brief && !isLab && <WeightControls search={search} />}
      {(!isLab || where.length > 0 || area) && <FilterControls search={search} />}
      {!brief && (!isLab || start) && <DateControls search={search} />}
      {(!isLab || exclude.length > 0) && <ExclusionControls search={search} />}
      {brief && <ChoiceControls {...brief} />}
      {brief && <WeightControls search={search} />}
      <RingControls search={search} />
    </>
  );
}
