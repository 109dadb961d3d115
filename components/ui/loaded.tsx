import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { messageOf } from "../data/fetch-json";
import { Notice } from "./notice";

interface LoadedProps<Value> {
  query: UseQueryResult<Value>;
  waiting?: string;
  children(value: Value): ReactNode;
}

/** A query's value, dimmed while the next loads; or its failure; or a word while it first loads. */
export function Loaded<Value>({ query, waiting = "Working…", children }: LoadedProps<Value>): ReactNode {
  if (query.error) return <Notice className="mb-3">{messageOf(query.error)}</Notice>;
  return (
    <div aria-busy={query.isFetching} className="space-y-3 transition-opacity delay-100 aria-busy:opacity-50">
      {query.data === undefined ? <p className="pb-3 text-muted">{waiting}</p> : children(query.data)}
    </div>
  );
}
