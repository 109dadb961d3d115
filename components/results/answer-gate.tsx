import type { ReactNode } from "react";
import type { Answer } from "../data/use-answer";
import { ImportButton } from "../datasets/import-button";
import { ConditionRemedies } from "../filters/condition-remedies";
import type { Search } from "../search/use-search";
import { FailureNotice } from "../ui/failure-notice";
import { TakeCurrency } from "./take-currency";

/** Shows the answer if there is one, and otherwise what to do next. */
export function AnswerGate({ search, children }: { search: Search; children(answer: Answer): ReactNode }): ReactNode {
  const { answer, error, datasets, request, url, change } = search;
  if (error) {
    return (
      <FailureNotice error={error} className="m-4">
        <TakeCurrency search={search} />
        <ConditionRemedies search={search} />
        {request?.ring && (
          <button type="button" className="button text-ink" onClick={() => change({ resolution: null, k: null })}>
            Use the automatic ring
          </button>
        )}
      </FailureNotice>
    );
  }
  if (answer) return children(answer);
  const missing = url.billboards.length === 0 ? "billboards" : "places";
  if (!datasets || (url.billboards.length > 0 && url.places !== null))
    return (
      <p role="status" className="p-4 text-muted">
        Searching…
      </p>
    );
  return (
    <div role="status" className="space-y-3 p-4">
      <p>
        Now it needs{" "}
        {missing === "places" ? "the places to search near, such as a client's shops" : "billboards to search"}. Choose
        a dataset, drop a file on the map, or paste rows from a spreadsheet.
      </p>
      <ImportButton className="button button-primary" />
    </div>
  );
}
