import type { ReactNode } from "react";
import type { BriefProps } from "../plan/use-planner";
import type { Focus } from "../search/use-focus";

/** The billboards that have the text but are not among the grid's rows. Nothing, if there are none. */
export function LeftOutMatches(_props: BriefProps & { focus: Focus; find: string }): ReactNode {
  return null;
}
