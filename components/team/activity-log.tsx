import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatDate } from "@/lib/format";
import type { ActivityFilter } from "@/lib/team";
import { callOperation, operationUrl } from "../data/call-operation";
import { Segmented } from "../ui/segmented";
import { ROW, TeamPanel } from "./team-panel";

const KINDS = [
  { value: undefined, label: "All" },
  { value: "change", label: "Changes" },
  { value: "download", label: "Downloads" },
  { value: "access", label: "Access" },
] as const;

export function ActivityLog(): ReactNode {
  const [filter, setFilter] = useState<ActivityFilter>({ text: "" });
  const log = useInfiniteQuery({
    queryKey: ["activity", filter],
    queryFn: ({ pageParam: before, signal }) => callOperation("activity", { ...filter, before }, { signal }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ rows, hasMore }) => (hasMore ? rows.at(-1)?.entry : undefined),
    placeholderData: keepPreviousData,
    meta: { isLive: true },
  });
  const rows = log.data?.pages.flatMap((page) => page.rows);
  const tools = (
    <>
      <input
        type="search"
        aria-label="Find in the log"
        placeholder="A person, a plan, a file…"
        className="field"
        maxLength={200}
        value={filter.text}
        onChange={({ target }) => setFilter({ ...filter, text: target.value })}
      />
      <Segmented label="Kind" options={KINDS} value={filter.only} onChange={(only) => setFilter({ ...filter, only })} />
      <a className="button" href={operationUrl("activityCsv", filter)} download>
        <Download /> CSV
      </a>
    </>
  );
  return (
    <TeamPanel title="Audit log" tools={tools} error={log.error}>
      {rows?.length === 0 && <p className={`${ROW} text-muted`}>The log has nothing of that kind.</p>}
      <ol aria-busy={log.isPlaceholderData}>
        {rows?.map(({ entry, at, by = "someone at this machine", action }) => (
          <li
            key={entry}
            className="grid gap-x-4 border-t border-line px-4 py-1.5 break-words sm:grid-cols-[10rem_14rem_minmax(0,1fr)]"
          >
            <time dateTime={at} className="text-muted">
              {formatDate(at)}
            </time>
            <span className="min-w-0 font-medium">
              {by.replace(/^(the|someone) /, (word) => word[0]?.toUpperCase() + word.slice(1))}
            </span>
            <span className="min-w-0">{action}</span>
          </li>
        ))}
      </ol>
      {log.hasNextPage && (
        <div className={ROW}>
          <button type="button" className="button" disabled={log.isFetching} onClick={() => log.fetchNextPage()}>
            Show older
          </button>
        </div>
      )}
    </TeamPanel>
  );
}
