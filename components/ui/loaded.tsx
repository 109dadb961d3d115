import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "./failure-notice";

interface LoadedProps<Value> {
  query: UseQueryResult<Value>;
  waiting?: string;
  /** What it is to ask next is still being worked out. */
  isBehind?: boolean;
  children(value: Value): ReactNode;
}

/** A query's value, dimmed while the next loads; or its failure; or a word while it first loads. */
export function Loaded<Value>({ query, waiting = "Working…", isBehind, children }: LoadedProps<Value>): ReactNode {
  if (query.error) return <FailureNotice error={query.error} className="mb-3" />;
  return (
    <div
      aria-busy={isBehind || query.isFetching}
      className="space-y-3 transition-opacity delay-100 aria-busy:opacity-50"
    >
      {query.data === undefined ? <p className="pb-3 text-muted">{waiting}</p> : children(query.data)}
    </div>
  );
}
