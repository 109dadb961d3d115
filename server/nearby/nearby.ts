import type { ValueCount, ValuesRequest } from "@/lib/filter";
import { arcOfChordM } from "@/lib/geo/chord";
import type { NearbyRequest, NearbyResult } from "@/lib/nearby";
import { Refusal } from "@/lib/refusal";
import { sql } from "../clickhouse/sql";
import { countValues, dropColumnChoices } from "../conditions/count-values";
import { chooseGroup } from "../conditions/place-groups";
import { resolveConditions } from "../conditions/resolve-conditions";
import { findDataset, readCatalogue, type StoredDataset } from "../datasets/catalogue";
import { requireAllRows } from "../datasets/require-all-rows";
import { withCatalogue } from "../datasets/with-catalogue";
import type { Target } from "./probe";
import { rowsInRange } from "./query-probe";
import { sendProbe } from "./send-probe";

async function resolveTarget(
  dataset: StoredDataset,
  { kind, category, filters }: NearbyRequest,
  signal?: AbortSignal,
): Promise<Target> {
  if (category && kind === "billboards")
    throw new Refusal("Billboards have no category. Filter them by format instead.");
  const filtered = await resolveConditions({ kind, datasets: [dataset] }, filters, undefined, signal);
  return { dataset, conditions: [...(await chooseGroup(dataset, { brands: [], category }, signal)), ...filtered] };
}

export function nearby(request: NearbyRequest, signal?: AbortSignal): Promise<NearbyResult> {
  return withCatalogue(async (catalogue) => {
    const dataset = findDataset(catalogue, request.kind, request.name);
    const { matched, rows } = await sendProbe(await resolveTarget(dataset, request, signal), request, signal);
    const results = rows.slice(0, request.limit).map(({ key, id, name, description, lat, lon, chordM }) => ({
      key,
      id,
      name,
      description,
      lat,
      lon,
      distanceM: arcOfChordM(chordM),
    }));
    return { matched, results, synthetic: dataset.synthetic };
  });
}

export async function nearbyValues(
  request: NearbyRequest,
  wanted: ValuesRequest,
  signal?: AbortSignal,
): Promise<ValueCount[]> {
  const dataset = findDataset(await readCatalogue(), request.kind, request.name);
  await requireAllRows([dataset], signal);
  const table = { kind: request.kind, datasets: [dataset] };
  const filters = dropColumnChoices(wanted.column, request.filters, table);
  const rows = rowsInRange(await resolveTarget(dataset, { ...request, filters }, signal), request);
  return countValues(table, wanted, async (columns) => sql`SELECT ${columns} FROM ${rows}`, signal);
}
