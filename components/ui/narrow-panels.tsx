import { type ReactNode, use } from "react";
import { Segmented } from "./segmented";
import { SplitContext } from "./use-split";

const TABS = [
  { value: "question", label: "Question" },
  { value: "answer", label: "Answer" },
] as const;
export type NarrowTab = (typeof TABS)[number]["value"];

interface NarrowPanelsProps extends Record<"question" | "answer" | "grid", ReactNode> {
  tab: NarrowTab;
  onTab(tab: NarrowTab): void;
  hasCard: boolean;
  holdCard(holder: HTMLElement | null): void;
}

/** What a phone shows below the map. A card lies over the rest, which so keeps its place in a long list. */
export function NarrowPanels({ question, answer, grid, tab, onTab, hasCard, holdCard }: NarrowPanelsProps): ReactNode {
  const panel = "relative overflow-y-auto outline-none";
  const overGrid = use(SplitContext)?.size === "full" ? "max-h-24 shrink-0" : "max-h-1/2 shrink-0";
  return (
    <>
      <div className={`flex min-h-0 grow flex-col ${hasCard ? "invisible" : ""}`}>
        <Segmented label="Panel" options={TABS} value={tab} onChange={onTab} className="mx-3 mb-1 h-8 shrink-0" />
        <section id="question" aria-label="Question" tabIndex={-1} hidden={tab !== "question"} className={panel}>
          {question}
        </section>
        <div hidden={tab !== "answer"} className="flex min-h-0 grow flex-col">
          <section
            id="answer"
            aria-label="Answer"
            tabIndex={-1}
            className={`${panel} flex flex-col ${grid ? overGrid : ""}`}
          >
            {answer}
          </section>
          {grid}
        </div>
      </div>
      <div ref={holdCard} hidden={!hasCard} className="absolute inset-0 z-30 flex flex-col bg-panel" />
    </>
  );
}
