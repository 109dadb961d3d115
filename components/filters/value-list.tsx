import { type ReactNode, useState } from "react";
import { type Filter, filterText } from "@/lib/filter";
import { foldLabel } from "@/lib/fold-label";
import { formatCount } from "@/lib/format";
import { FailureNotice } from "../ui/failure-notice";
import { type Counted, useValueCounts } from "./use-value-counts";

interface ValueListProps extends Omit<Filter, "value"> {
  counted: Counted | undefined;
  filters: Filter[];
  onChange(filters: Filter[]): void;
}

const identify = (filter: Filter): string => foldLabel(filterText({ ...filter, ifPresent: false }));

/** One column's commonest values with their counts, each of which a tick makes a filter. */
export function ValueList({ column, operator, counted, filters, onChange }: ValueListProps): ReactNode {
  const [text, setText] = useState("");
  const values = useValueCounts(counted, column, text);
  return (
    <>
      {(text || (values.data?.length ?? 0) > 8) && (
        <input
          aria-label="Find a value"
          placeholder="Find a value"
          className="field h-7 w-full"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      )}
      <FailureNotice error={values.error} className="text-xs" />
      <ul aria-label="Values" aria-busy={values.isFetching} className="max-h-40 overflow-y-auto aria-busy:opacity-60">
        {!values.data?.length && !values.error && (
          <li className="flex h-6 items-center text-xs text-muted">
            {values.data ? "No value fits." : counted ? "Counting…" : "Values are listed once there is an answer."}
          </li>
        )}
        {values.data?.map(({ value, count }) => {
          const filter = { column, operator, value };
          const others = filters.filter((other) => identify(other) !== identify(filter));
          const isTicked = others.length < filters.length;
          return (
            <li key={value}>
              <label className="flex h-6 cursor-pointer items-center gap-2 pr-1">
                <input
                  type="checkbox"
                  checked={isTicked}
                  onChange={() => onChange(isTicked ? others : [...filters, filter])}
                />
                <span className="grow truncate">{value || "(blank)"}</span>
                <span className="text-xs text-muted">{formatCount(count)}</span>
              </label>
            </li>
          );
        })}
      </ul>
    </>
  );
}
