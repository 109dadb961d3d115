import type { Dataset } from "@/lib/dataset";
import { findByRef } from "@/lib/dataset-refs";
import { foldLabel } from "@/lib/fold-label";
import type { PlaceGroup } from "@/lib/place-group";
import { Refusal } from "@/lib/refusal";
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
  const { datasets } = await call("datasets", {}, signal);
  const find = (kind: Dataset["kind"], ref: string): Dataset => {
    const found = findByRef(datasets, kind, ref);
    if (!found) throw new Refusal(`No dataset is named "${ref}". The datasets tool lists them.`, "not-found");
    return found;
  };
  const named = [
    ...(places ? [find("places", places)] : []),
    ...(billboards ?? []).map((ref) => find("billboards", ref)),
  ];
  // The demo is never mixed with imported data.
  const beside = (chosen: Dataset[], kind: Dataset["kind"]): Dataset[] =>
    datasets.filter(
      (dataset) => dataset.kind === kind && chosen.every(({ synthetic }) => synthetic === dataset.synthetic),
    );

  if (!places) {
    const [field, label] = brands[0] ? ["brand", brands[0]] : ["category", category];
    const candidates = beside(named, "places");
    const alike = label ? await groupsIn(candidates, label, call, signal) : [];
    const exact = alike.filter((group) => group.field === field && foldLabel(group.label) === foldLabel(label ?? ""));
    if (label && exact.length === 0) {
      const hint =
        alike.length > 0
          ? `There is ${alike.map((group) => `the ${group.field} "${group.label}"`).join(", ")}.`
          : "The brands tool finds labels by a part.";
      throw new Refusal(`No dataset of places has the ${field} "${label}". ${hint}`, "not-found");
    }
    const holding = candidates.filter(({ name }) => !label || exact.some((group) => group.places === name));
    const chosen = onlyOne(holding, "places");
    named.push(chosen);
    places = chosen.name;
  }
  return { places, billboards: billboards ?? [onlyOne(beside(named, "billboards"), "billboards").name] };
}

/** The brands and categories that contain `text`, each with the name of its dataset. */
export async function groupsIn(
  datasets: Pick<Dataset, "name">[],
  text: string,
  call: CallApi,
  signal: AbortSignal,
): Promise<(PlaceGroup & { places: string })[]> {
  const found = [];
  for (const { name: places } of datasets) {
    const { groups } = await call("brands", { places, text }, signal);
    found.push(...groups.map((group) => ({ ...group, places })));
  }
  return found;
}

function onlyOne(candidates: Dataset[], kind: Dataset["kind"]): Dataset {
  const [first] = candidates;
  if (!first) throw new Refusal(`There is no dataset of ${kind} to search. Import one first.`, "not-found");
  if (candidates.length === 1) return first;
  throw new Refusal(`Say which ${kind} to use. There are ${candidates.map(({ name }) => `"${name}"`).join(", ")}.`);
}
