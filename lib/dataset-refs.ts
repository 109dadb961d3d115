import type { Dataset } from "./dataset";
import type { DatasetKind } from "./dataset-kind";
import type { Filter } from "./filter";
import type { PlanRequest } from "./plan-request";
import type { Question } from "./search-request";

type Named = Pick<Dataset, "id" | "kind" | "name" | "formerNames">;

/** The dataset that has this id or name or, failing those, the one that last had the name. */
export function findByRef<Found extends Named>(datasets: Found[], kind: DatasetKind, ref: string): Found | undefined {
  const ofKind = datasets.filter((dataset) => dataset.kind === kind);
  return (
    ofKind.find(({ id }) => id === ref) ??
    ofKind.find(({ name }) => name === ref) ??
    ofKind.find(({ formerNames }) => formerNames.includes(ref))
  );
}

export type MapRef = (kind: DatasetKind, ref: string) => string;

/** Gives today's name for any id or former name, and leaves what it does not know. */
export const toCurrentName =
  (datasets: Named[]): MapRef =>
  (kind, ref) =>
    findByRef(datasets, kind, ref)?.name ?? ref;

/** Maps the value of each `dataset` filter that is one of `billboards`. Any other may be a cell of a file. */
export function mapFilterRefs<Rule extends Filter>(filters: Rule[], billboards: string[], map: MapRef): Rule[] {
  return filters.map((filter) =>
    filter.column === "dataset" && billboards.includes(filter.value)
      ? { ...filter, value: map("billboards", filter.value) }
      : filter,
  );
}

type Refs = Pick<Question, "billboards" | "places" | "filters" | "exclusions">;

export function mapQuestionRefs<Asked extends Refs>(asked: Asked, map: MapRef): Asked {
  return {
    ...asked,
    billboards: asked.billboards.map((ref) => map("billboards", ref)),
    places: map("places", asked.places),
    filters: mapFilterRefs(asked.filters, asked.billboards, map),
    exclusions: asked.exclusions.map((exclusion) => ({ ...exclusion, places: map("places", exclusion.places) })),
  };
}

/** Maps the dataset in a `dataset/id`, if it is one of `billboards`. A name may hold a slash, so the longest wins. */
export function mapQualifiedId(id: string, billboards: string[], map: MapRef): string {
  const [ref] = billboards.filter((each) => id.startsWith(`${each}/`)).sort((a, b) => b.length - a.length);
  return ref === undefined ? id : map("billboards", ref) + id.slice(ref.length);
}

type Sent = NonNullable<PlanRequest["from"]>;

export function mapListRefs<List extends { billboards: { dataset: string }[] }>(list: List, map: MapRef): List {
  return { ...list, billboards: list.billboards.map((row) => ({ ...row, dataset: map("billboards", row.dataset) })) };
}

export const mapSentRefs = (sent: Sent, map: MapRef): Sent => ("saved" in sent ? sent : mapListRefs(sent, map));

/** The datasets of a question, and those in its pins, bans, prices, rules, lock and sent plan. */
export function mapPlanRefs(request: PlanRequest, map: MapRef, billboards = request.billboards): PlanRequest {
  const mapId = (id: string): string => mapQualifiedId(id, billboards, map);
  const { approved, spendRules, from, lock } = request;
  return {
    ...mapQuestionRefs(request, map),
    pins: request.pins.map(mapId),
    bans: request.bans.map(mapId),
    prices: request.prices.map(({ id, price }) => ({ id: mapId(id), price })),
    ...(approved && { approved: approved.map(mapId) }),
    ...(spendRules && { spendRules: mapFilterRefs(spendRules, billboards, map) }),
    ...(from && { from: mapSentRefs(from, map) }),
    ...(lock && { lock: mapListRefs(lock, map) }),
  };
}
