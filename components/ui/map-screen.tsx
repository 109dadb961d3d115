import { type CSSProperties, type FocusEvent, type ReactNode, useCallback, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Group, Panel, Separator } from "react-resizable-panels";
import { MapBoundary } from "../map/map-boundary";
import { AppHeader } from "./app-header";
import { NarrowPanels, type NarrowTab } from "./narrow-panels";
import { QuestionDock } from "./question-dock";
import { PARTS, type Part, SkipLinks } from "./skip-links";
import { CardSlotContext, useCardSlot } from "./use-card-slot";
import { useIsWide } from "./use-media-query";
import { SplitContext, TOOLBAR_PIXELS, useSplit } from "./use-split";

/** A map that is squeezed further keeps this height, out of sight. */
const LEAST_MAP_PIXELS = 180;
const CLIPPED: CSSProperties = { overflow: "clip" };

type MapScreenProps = Record<"map" | "question" | "answer", ReactNode> & { grid?: ReactNode };

/**
 * The question at the left, and the map above the grid, with the answer floating on the map. On a phone, the map
 * above either the question or the answer with its grid. The map has one place in both, so it is never remounted.
 */
export function MapScreen({ map, question, answer, grid }: MapScreenProps): ReactNode {
  const isWide = useIsWide();
  const [tab, setTab] = useState<NarrowTab>("answer");
  const lowerPercent = isWide ? 44 : grid ? 66 : 55;
  const [split, group] = useSplit(`nearboard:${isWide ? "wide" : "narrow"}:${grid ? "grid" : "panel"}`, lowerPercent);
  const slot = useCardSlot();
  const holdCard = useCallback((holder: HTMLElement | null) => holder?.append(slot.element), [slot.element]);
  const stage = useRef<HTMLDivElement>(null);
  const isFull = split.size === "full";

  function skipTo(part: Part): void {
    flushSync(() => {
      if (part !== "map") setTab(part === "question" ? part : "answer");
      if (part === "grid" ? split.size === "folded" : isFull && part !== "question") split.resize("shared");
    });
    document.getElementById(part)?.focus();
  }
  function unfoldForFocus({ target }: FocusEvent): void {
    if (split.size === "folded" && target.getBoundingClientRect().top > innerHeight - 2) split.resize("shared");
  }

  const gridPart = grid && (
    <section
      id="grid"
      aria-label="Grid"
      tabIndex={-1}
      className="relative flex min-h-0 grow basis-0 flex-col outline-none max-lg:border-t max-lg:border-line"
      onFocus={unfoldForFocus}
    >
      {grid}
    </section>
  );
  // With no map to float on, a card stands beside the grid.
  const isBeside = isWide && isFull && slot.hasCard;
  return (
    <CardSlotContext value={slot}>
      <SplitContext value={split}>
        <main className="flex h-dvh overflow-clip bg-panel max-lg:flex-col">
          <SkipLinks parts={grid ? PARTS : PARTS.filter((part) => part !== "grid")} onSkip={skipTo} />
          {isWide ? <QuestionDock>{question}</QuestionDock> : <AppHeader isOneLine />}
          <div ref={stage} className={`relative min-h-0 min-w-0 grow basis-0 ${isBeside ? "pr-83" : ""}`}>
            {isWide && (
              <section
                id="answer"
                aria-label="Answer"
                tabIndex={-1}
                hidden={isFull && !isBeside}
                className={`absolute z-20 flex w-83 flex-col overflow-y-auto outline-none ${isBeside ? "inset-y-0 right-0 border-l border-line" : "panel top-3 right-3 max-h-[calc(var(--map-height,100%)-1.5rem)]"}`}
              >
                {answer}
                <div ref={holdCard} className="contents" />
              </section>
            )}
            <Group {...group} orientation="vertical" style={CLIPPED}>
              <Panel
                id="upper"
                collapsible
                minSize={LEAST_MAP_PIXELS}
                style={CLIPPED}
                onResize={({ inPixels }) => stage.current?.style.setProperty("--map-height", `${inPixels}px`)}
              >
                <div
                  id="map"
                  tabIndex={-1}
                  inert={isFull}
                  className="relative isolate h-full bg-sunken outline-none"
                  style={{ minHeight: LEAST_MAP_PIXELS }}
                >
                  <MapBoundary>{map}</MapBoundary>
                </div>
              </Panel>
              {(grid || !isWide) && (
                <>
                  <Separator aria-label="Height of the map" className="split-handle" />
                  <Panel
                    id="lower"
                    collapsible={isWide}
                    collapsedSize={TOOLBAR_PIXELS}
                    minSize={160}
                    defaultSize={`${lowerPercent}%`}
                    className="relative flex h-full flex-col"
                    style={CLIPPED}
                  >
                    {isWide ? (
                      gridPart
                    ) : (
                      <NarrowPanels
                        {...{ tab, question, answer }}
                        grid={gridPart}
                        onTab={setTab}
                        hasCard={slot.hasCard}
                        holdCard={holdCard}
                      />
                    )}
                  </Panel>
                </>
              )}
            </Group>
          </div>
        </main>
      </SplitContext>
    </CardSlotContext>
  );
}
