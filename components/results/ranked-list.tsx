import { type ReactNode, useEffect, useRef } from "react";
import { findByRef } from "@/lib/dataset-refs";
import { explainNoMatch } from "@/lib/explain-no-match";
import { ranksByDistance } from "@/lib/score";
import { PAGE_SIZE } from "@/lib/search-request";
import { billboardRef } from "@/lib/search-result";
import type { Answer } from "../data/use-answer";
import { type Focus, isSameSite } from "../search/use-focus";
import type { Search } from "../search/use-search";
import { Pager } from "./pager";
import { RankedRow } from "./ranked-row";

export function RankedList({ search, answer, focus }: { search: Search; answer: Answer; focus: Focus }): ReactNode {
  const { url, change, totals, isStale } = search;
  const { billboards, ranges, places } = answer.ranking;
  const current = totals.isPlaceholderData ? undefined : totals.data;
  const pages = Math.max(1, Math.ceil((totals.data?.matched ?? 0) / PAGE_SIZE));
  const list = useRef<HTMLOListElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new ranking is read from its top
  useEffect(() => void list.current?.scrollTo({ top: 0 }), [answer.request]);

  return (
    <>
      {billboards.length === 0 ? (
        <p className="border-t border-line p-4 text-muted">
          {answer.request.offset > 0
            ? "This page is past the last match."
            : current
              ? explainNoMatch(answer.request, { ...current, places })
              : "No billboard matches."}
        </p>
      ) : (
        <>
          <p className="eyebrow flex justify-between border-t border-line bg-sunken px-4 py-1.5">
            {ranksByDistance(answer.request, ranges) ? (
              <span>Nearest first</span>
            ) : (
              <>
                <span>Best first</span>
                <span>Score</span>
              </>
            )}
          </p>
          <ol
            ref={list}
            aria-label="Ranked billboards"
            aria-busy={isStale}
            className="transition-opacity delay-100 aria-busy:opacity-50 lg:min-h-0 lg:overflow-y-auto"
          >
            {billboards.map((billboard) => (
              <RankedRow
                key={billboard.rank}
                billboard={billboard}
                answer={answer}
                dataset={findByRef(search.searched, "billboards", billboard.dataset)}
                medianReach={current?.medianReach}
                medianCost={current?.medianCost}
                units={url.units}
                isHovered={isSameSite(focus.hovered, billboard)}
                isSelected={
                  isSameSite(focus.site, billboard) &&
                  (focus.picked ?? billboardRef(billboard)) === billboardRef(billboard)
                }
                onHover={focus.hover}
                onSelect={focus.select}
              />
            ))}
          </ol>
        </>
      )}
      {(pages > 1 || url.page > 1) && <Pager page={url.page} pages={pages} onChange={(page) => change({ page })} />}
    </>
  );
}
