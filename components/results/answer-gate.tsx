import type { ReactNode } from "react";
import { messageOf } from "../data/fetch-json";
import type { Answer } from "../data/use-answer";
import type { Search } from "../search/use-search";
import { Notice } from "../ui/notice";

/** Shows the answer if there is one, and otherwise what to do next. */
export function AnswerGate({ search, children }: { search: Search; children(answer: Answer): ReactNode }): ReactNode {
  const { answer, error, datasets, request, url, change } = search;
  if (error) {
    return (
      <Notice className="m-4">
        <p>{messageOf(error)}</p>
        {request?.ring && (
          <button type="button" className="button text-ink" onClick={() => change({ resolution: null, k: null })}>
            Use the automatic ring
          </button>
        )}
      </Notice>
    );
  }
  if (answer) return children(answer);
  const missing = url.billboards.length === 0 ? "billboards" : "places";
  return (
    <p role="status" className="p-4 text-muted">
      {!datasets || request ? "Searching…" : `Choose a dataset of ${missing}, or import one.`}
    </p>
  );
}
