import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, use, useLayoutEffect, useRef, useState } from "react";
import { FEW_BILLBOARDS } from "@/lib/by-place";
import { counted, formatCount } from "@/lib/format";
import { FailureNotice } from "../../ui/failure-notice";
import { Segmented } from "../../ui/segmented";
import { useIsWide } from "../../ui/use-media-query";
import { SplitContext } from "../../ui/use-split";
import { findSources } from "../../why/find-sources";
import { unlock } from "../../why/lock-note";
import { useSwap } from "../../why/use-swap";
import { FIGURE, LINE, type ViewProps } from "./billboard-line";
import { PlaceCell } from "./place-cell";
import { findFirstSlot, PlaceLines, type Slot } from "./place-lines";
import { usePlace } from "./use-place";
import { usePlacePages } from "./use-place-pages";

/** A browser can scroll only so far. */
const MAX_LISTED = 100_000;
const LINE_PX = 30;

/** Each place with its billboards. It fills its parent's height, and scrolls by itself. */
export function ByPlace(props: ViewProps & { find: string }): ReactNode {
  const { search, planner } = props;
  // A place's key means nothing in another import.
  return <PlaceTable key={`${planner.isWanted} ${search.placeSet?.version}`} {...props} />;
}

function PlaceTable({ find, ...view }: ViewProps & { find: string }): ReactNode {
  const { search, planner } = view;
  const { source } = findSources(view);
  const [onlyUncovered, setOnlyUncovered] = useState(false);
  const [opened, setOpened] = useState<{ key: number; slot: Slot }>();
  const whole = usePlace(view, opened?.key);
  const scroller = useRef<HTMLDivElement>(null);
  const [isWide, split] = [useIsWide(), use(SplitContext)];
  const swapper = useSwap(planner, () => {
    // The button that was pressed is about to go.
    scroller.current?.querySelector<HTMLElement>("th [aria-expanded=true]")?.focus();
    setOpened(undefined);
  });

  const [total, setTotal] = useState<number>();
  const virtualizer = useVirtualizer({
    count: Math.min(total ?? 0, MAX_LISTED),
    getScrollElement: () => scroller.current,
    estimateSize: () => 1 + LINE_PX * (planner.isWanted ? 1 : FEW_BILLBOARDS),
    overscan: 6,
  });
  const items = virtualizer.getVirtualItems();
  const range: [number, number] = [items[0]?.index ?? 0, items.at(-1)?.index ?? 0];
  const pages = usePlacePages(source && { source, find, onlyUncovered }, range, search.datasets);
  if (pages.total !== undefined && pages.total !== total) setTotal(pages.total);
  // biome-ignore lint/correctness/useExhaustiveDependencies: another list starts at its top
  useLayoutEffect(() => void scroller.current?.scrollTo({ top: 0 }), [find, onlyUncovered]);

  if (!source) return null;
  const isBusy = !pages.error && (pages.isBehind || total === undefined || (planner.isWanted && !planner.isShown));
  const headers = ["Weekly impressions", planner.isWanted ? "Total price" : "Price/4wk", "CPM", "Distance"];
  return (
    <div className="@container flex h-full min-h-0 grow flex-col text-xs">
      <FailureNotice error={pages.error ?? swapper.error} className="m-2" />
      <div
        ref={scroller}
        aria-busy={isBusy}
        className="relative min-h-0 grow overflow-y-auto [overflow-anchor:none] transition-opacity aria-busy:opacity-60"
      >
        <table aria-label="Billboards by place" className="flow-root">
          <thead className="sticky top-0 z-1 block border-b border-line bg-sunken text-muted @max-[52rem]:hidden">
            <tr className={`${LINE} h-7.5 text-left *:truncate *:font-medium`}>
              <th>Place</th>
              <th>{planner.isWanted ? "In the plan" : "Best matches"}</th>
              {headers.map((header) => (
                <th key={header} className={FIGURE}>
                  {header}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          {items.map(({ index, start, end }, at) => {
            const listed = pages.getRow(index);
            const slot = opened && opened.key === listed?.key ? opened.slot : undefined;
            const place = (slot !== undefined && whole) || listed;
            const onSlot = (next: Slot | undefined): void => {
              setOpened(place && next !== undefined ? { key: place.key, slot: next } : undefined);
              // Under a phone's map there is room for one alternative.
              if (next !== undefined && planner.isWanted && !isWide) split?.resize("full");
            };
            const style = {
              marginTop: at === 0 ? start : 0,
              marginBottom: at === items.length - 1 ? virtualizer.getTotalSize() - end : 0,
              height: place ? undefined : end - start,
            };
            return (
              <tbody
                key={index}
                ref={virtualizer.measureElement}
                data-index={index}
                style={style}
                className={`block border-b border-line ${slot === undefined ? "" : "bg-sunken/50 shadow-[inset_2px_0_var(--color-accent)]"}`}
              >
                {place && (
                  <PlaceLines
                    {...view}
                    {...{ place, slot, onSlot, swapper }}
                    lead={
                      <PlaceCell
                        {...view}
                        place={place}
                        isOpen={slot !== undefined}
                        onToggle={() => onSlot(slot === undefined ? findFirstSlot(place) : undefined)}
                      />
                    }
                  />
                )}
              </tbody>
            );
          })}
        </table>
        {total === 0 && (
          <p className="p-4 text-muted">
            {find.trim()
              ? "No such place has this text."
              : onlyUncovered
                ? "Every place is covered."
                : "No places are chosen."}
          </p>
        )}
      </div>
      <div className="flex shrink-0 items-center gap-3 border-t border-line px-2 py-0.5 text-muted">
        <Segmented
          label="Places listed"
          options={[
            { value: false, label: "All" },
            { value: true, label: "Uncovered" },
          ]}
          value={onlyUncovered}
          onChange={setOnlyUncovered}
        />
        {total !== undefined && counted(total, "place")}
        {(total ?? 0) > MAX_LISTED && `; the first ${formatCount(MAX_LISTED)} are listed, and Find looks in all`}
        {planner.isWanted && planner.url.lock && (
          <button type="button" className="link ml-auto min-h-6 shrink-0" onClick={() => unlock(planner)}>
            Unlock the plan
          </button>
        )}
      </div>
    </div>
  );
}
