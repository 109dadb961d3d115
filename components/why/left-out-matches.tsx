import type { ReactNode } from "react";
import { counted } from "@/lib/format";
import { billboardRef } from "@/lib/search-result";
import { useOperation } from "../data/use-operation";
import { isCurrent } from "../plan/use-plan-data";
import type { BriefProps } from "../plan/use-planner";
import type { Focus } from "../search/use-focus";
import { FailureNotice } from "../ui/failure-notice";
import { findSources } from "./find-sources";
import { listReasons, NextSteps } from "./reasons";
import { useSwap } from "./use-swap";

/** The billboards that have the text but are not among the grid's rows. Nothing, if there are none. */
export function LeftOutMatches({ focus, find, ...brief }: BriefProps & { focus: Focus; find: string }): ReactNode {
  const { source } = findSources(brief);
  const query = useOperation("leftOut", source && find.trim() ? { source, find } : undefined, {
    dependsOn: brief.search.datasets,
  });
  const swapper = useSwap(brief.planner);
  if (query.error) return <FailureNotice error={query.error} className="m-2 text-xs" />;
  if (!query.data?.count) return null;
  const { count, billboards } = query.data;
  const where = brief.planner.isWanted ? "not in the plan" : "left out of the search";
  return (
    <section aria-label="Left out" aria-busy={!isCurrent(query)} className="@container text-xs aria-busy:opacity-60">
      <h2 className="border-y border-line bg-sunken px-3 py-1.5 font-medium text-muted">
        {counted(count, "billboard")} with this text {count === 1 ? "is" : "are"} {where}
        {count > billboards.length && `. These are the first ${billboards.length}; type more to narrow them`}
      </h2>
      <FailureNotice error={swapper.error} className="m-2" />
      <ul>
        {billboards.map(({ broken, choice, ...billboard }) => (
          <li
            key={billboardRef(billboard)}
            className="flex gap-x-3 gap-y-1 border-b border-line px-3 py-1.5 hover:bg-sunken @max-2xl:flex-col @2xl:items-baseline"
            onMouseEnter={() => focus.hover(billboard)}
            onMouseLeave={() => focus.hover(undefined)}
          >
            <button
              type="button"
              className="min-h-6 shrink-0 truncate text-left hover:underline @2xl:w-60"
              onClick={() => focus.select(billboard, billboardRef(billboard))}
            >
              <span className="font-medium">{billboard.id}</span> <span className="text-muted">{billboard.name}</span>
            </button>
            <p className="min-w-0 grow break-words">{listReasons(brief, broken, choice).join(" ")}</p>
            <NextSteps {...brief} {...{ billboard, broken, choice, swapper }} isBehind={!isCurrent(query)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
