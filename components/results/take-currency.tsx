import type { ReactNode } from "react";
import { findBillboardSets, findCurrencyGap } from "@/lib/search-notes";
import { toRefusal } from "../data/failures";
import { useDatasetChange } from "../data/use-dataset-change";
import type { Search } from "../search/use-search";

/** Gives a dataset that states no currency that of the others, so that they can be searched together. */
export function TakeCurrency({ search: { datasets = [], url } }: { search: Search }): ReactNode {
  const { mutate, error, isPending } = useDatasetChange();
  const gap = findCurrencyGap(findBillboardSets(datasets, url.billboards));
  if (!gap) return null;
  return (
    <div className="flex flex-wrap gap-1.5">
      {gap.unstated.map(({ kind, id, name }) => (
        <button
          key={id}
          type="button"
          className="button max-w-full text-ink"
          aria-busy={isPending}
          onClick={() => mutate({ kind, name: id, currency: gap.currency })}
        >
          <span className="truncate">
            Take {gap.currency} for {name}
          </span>
        </button>
      ))}
      {error && <p>{toRefusal(error).message}</p>}
    </div>
  );
}
