import type { ReactNode } from "react";
import type { BriefProps } from "../../plan/use-planner";
import type { Focus } from "../../search/use-focus";

/** Each place with its billboards. It fills its parent's height, and scrolls by itself. */
export function ByPlace(_props: BriefProps & { focus: Focus; find: string }): ReactNode {
  return null;
}
