import { type ReactNode, useState } from "react";
import { MapBoundary } from "../map/map-boundary";
import { AppHeader } from "./app-header";
import { Segmented } from "./segmented";
import { useIsWide } from "./use-media-query";

/** The widths of the floating panels with their margins, which the map's camera keeps clear of. */
export const PANEL_PIXELS = { left: 336, right: 392 };

const TABS = [
  { value: "question", label: "Question" },
  { value: "answer", label: "Answer" },
] as const;

/** A full-window map with a panel on each side; on a phone, the map above one panel at a time. */
export function MapScreen({ map, question, answer }: Record<"map" | "question" | "answer", ReactNode>): ReactNode {
  const isWide = useIsWide();
  const [tab, setTab] = useState<(typeof TABS)[number]["value"]>("answer");
  const panel = "min-h-0 grow overflow-y-auto bg-panel lg:absolute lg:top-3 lg:z-10 lg:max-h-[calc(100dvh-1.5rem)]";
  const floating = isWide ? "panel" : "";
  return (
    <main className="relative flex h-dvh flex-col overflow-hidden max-lg:bg-panel">
      {!isWide && <AppHeader />}
      <section
        aria-label="Question"
        hidden={!isWide && tab !== "question"}
        className={`${panel} ${floating} order-3 lg:left-3 lg:w-78`}
      >
        {isWide && <AppHeader />}
        {question}
      </section>
      <section
        aria-label="Answer"
        hidden={!isWide && tab !== "answer"}
        className={`${panel} ${floating} order-3 flex flex-col lg:right-3 lg:w-92`}
      >
        {answer}
      </section>
      <div className="relative order-1 h-[42dvh] shrink-0 lg:h-full">
        <MapBoundary>{map}</MapBoundary>
      </div>
      {!isWide && (
        <Segmented label="Panel" options={TABS} value={tab} onChange={setTab} className="order-2 m-2 h-9 shrink-0" />
      )}
    </main>
  );
}
