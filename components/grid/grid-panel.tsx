import type { ReactNode } from "react";
import { PlannedList } from "../plan/planned-list";
import type { Planner } from "../plan/use-planner";
import { RankedList } from "../results/ranked-list";
import type { Focus } from "../search/use-focus";
import type { Search } from "../search/use-search";
import type { Selection } from "./use-selection";

export interface GridPanelProps {
  search: Search;
  planner: Planner;
  focus: Focus;
  selection: Selection;
}

export function GridPanel({ search, planner, focus }: GridPanelProps): ReactNode {
  if (planner.isWanted) return planner.plan && <PlannedList plan={planner.plan} planner={planner} focus={focus} />;
  return search.answer && <RankedList search={search} answer={search.answer} focus={focus} />;
}
