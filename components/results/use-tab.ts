import { parseAsStringLiteral, useQueryState } from "nuqs";

export const TABS = ["Ranking", "Coverage", "Plan"] as const;
export type Tab = (typeof TABS)[number];

export function useTab(): [Tab, (tab: Tab) => void] {
  return useQueryState("view", parseAsStringLiteral(TABS).withDefault("Ranking").withOptions({ history: "push" }));
}
