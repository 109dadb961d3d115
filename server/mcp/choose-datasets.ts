import type { Dataset } from "@/lib/dataset";
import { foldLabel } from "@/lib/fold-label";
import { Refusal } from "@/lib/refusal";
import { OPERATIONS } from "../api/operations";
import type { CallApi } from "./call-api";

export interface DatasetChoice {
  billboards?: string[] | undefined;
  places?: string | undefined;
  brands?: string[] | undefined;
  category?: string | undefined;
}

/** People name a brand, not a dataset. Where only one dataset can be meant it is taken, and otherwise they are named. */
export async function chooseDatasets(
  { billboards, places, brands = [], category }: DatasetChoice,
  call: CallApi,
  signal: AbortSignal,
): Promise<{ billboards: string[]; places: string }> {
  if (billboards && places) return { billboards, places };
  const { datasets } = await call(OPERATIONS.datasets, {}, signal);
  const named = datasets.filter(({ kind, name }) => (kind === "places" ? name === places : billboards?.includes(name)));
  // The demo is never mixed with imported data.
  const beside = (chosen: Dataset[], kind: Dataset["kind"]): Dataset[] =>
    datasets.filter(
      (dataset) => dataset.kind === kind && chosen.every(({ synthetic }) => synthetic === dataset.synthetic),
    );

  if (!places) {
    const [field, label] = brands[0] ? ["brand", brands[0]] : ["category", category];
    const holding = [];
    for (const dataset of beside(named, "places")) {
      const found = label && (await call(OPERATIONS.brands, { places: dataset.name, text: label }, signal));
      if (!found || found.groups.some((group) => group.field === field && foldLabel(group.label) === foldLabel(label)))
        holding.push(dataset);
    }
    if (label && holding.length === 0)
      throw new Refusal(
        `No dataset of places has the ${field} "${label}". The brands tool finds labels by a part.`,
        "not-found",
      );
    const chosen = onlyOne(holding, "places");
    named.push(chosen);
    places = chosen.name;
  }
  return { places, billboards: billboards ?? [onlyOne(beside(named, "billboards"), "billboards").name] };
}

function onlyOne(candidates: Dataset[], kind: Dataset["kind"]): Dataset {
  const [first] = candidates;
  if (!first) throw new Refusal(`There is no dataset of ${kind} to search. Import one first.`, "not-found");
  if (candidates.length === 1) return first;
  throw new Refusal(`Say which ${kind} to use. There are ${candidates.map(({ name }) => `"${name}"`).join(", ")}.`);
}
