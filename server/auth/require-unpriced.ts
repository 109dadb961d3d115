import { findByRef } from "@/lib/dataset-refs";
import { FIELDS, type Field } from "@/lib/fields";
import type { Filter } from "@/lib/filter";
import { locateColumn } from "@/lib/locate-column";
import { Refusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import { catalogueFor, findDataset, type StoredDataset } from "../datasets/catalogue";

/** Refuses filters that could tell of a rate. By moving a bound on the cost, anyone could find each billboard's. */
export async function requireUnpriced(
  { billboards, filters, snapshot }: Pick<Question, "billboards" | "filters" | "snapshot">,
  sides: string[] = [],
): Promise<void> {
  if (filters.length === 0) return;
  const catalogue = await catalogueFor(snapshot);
  const searched = billboards.map((ref) => findDataset(catalogue, "billboards", ref, snapshot));
  const pinned = catalogue.filter(({ version }) => snapshot?.some((entry) => entry.startsWith(`${version}.`)));
  const compared = sides.map(
    (ref) => findByRef(pinned, "billboards", ref) ?? findDataset(catalogue, "billboards", ref),
  );
  // What a name means depends on the datasets beside it, and a comparison also searches each side alone.
  const all = [...searched, ...compared];
  const groups = [all, searched, ...all.map((dataset) => [dataset])];
  if (filters.some((filter) => groups.some((datasets) => mayBePriced(datasets, filter))))
    throw new Refusal(
      "This search has a filter that could reveal rates, so only a planner may run it. Ask for one without that filter, or for a saved plan.",
      "forbidden",
    );
}

function mayBePriced(datasets: StoredDataset[], { column, operator, value }: Filter): boolean {
  const isWord = (operator === "=" || operator === "!=") && !/\p{N}/u.test(value);
  return locateColumn(datasets, column).some((located, index) => {
    if (!located) return false;
    if (located.field !== undefined) return !!FIELDS[located.field as Field]?.isMoney;
    // Any kept column may hold a price, so it is only compared with words.
    const type = datasets[index]?.columnTypes?.[located.header]?.type;
    return !isWord || type === "number";
  });
}
