// What a column's name means in each of several datasets. The server filters by it, and the screen explains by it.

import { type Dataset, getCommonName } from "./dataset";
import type { DatasetKind } from "./dataset-kind";
import { FIELDS, FIELDS_BY_KIND, isAmountField, isOfferField, listUsedFields, type OfferField } from "./fields";
import { foldLabel } from "./fold-label";
import { ROLE_LABELS } from "./import-options";

/** Only the server knows the blank columns. */
type Described = Dataset & { blankColumns?: string[] | undefined };

export type Located = { isBlank: boolean } & (
  | {
      field: string;
      /** The header by which it was named. */
      header?: string | undefined;
      /** The stored number is this many times the one that the name means. */
      factor: number;
    }
  | { field?: undefined; header: string }
);

/** Every row has these. A file's own column with exactly such a name comes first, as when an export is imported again. */
const BUILT_IN = ["dataset", "lat", "lon"];

/** The first and the last day of the availability, which are located as if they were fields. */
export const EDGES = ["availableFrom", "availableTo"] as const;
export type Edge = (typeof EDGES)[number];
export const isEdge = (name: string | undefined): name is Edge => EDGES.includes(name as Edge);

/** The fields that the datasets can be filtered by. Few would filter by a row's own labels, so they come last. */
export function listOwnColumns(kind: DatasetKind, datasets: Dataset[]): string[] {
  const [id = "", name = "", ...others] = listUsedFields(kind, datasets);
  return [...others, name, id, ...BUILT_IN];
}

/** The field that has this name or label. */
export function findOwnColumn(kind: DatasetKind, name: string): string | undefined {
  const folded = foldLabel(name);
  return (
    BUILT_IN.find((own) => own === folded) ??
    FIELDS_BY_KIND[kind].find((field) => [field, FIELDS[field].label].map(foldLabel).includes(folded))
  );
}

/** The column in each dataset, in their order. One that lacks the name is tried for what the others call that column. */
export function locateColumn(datasets: Described[], name: string): (Located | undefined)[] {
  const located = datasets.map((dataset) => locateByName(dataset, name));
  const tryInRest = (locate: (dataset: Described) => Located | undefined): void => {
    for (const [index, dataset] of datasets.entries()) {
      const found = isStated(located[index]) ? undefined : locate(dataset);
      if (isStated(found)) located[index] = found;
    }
  };
  const commonNames = datasets.flatMap((dataset, index) => {
    const header = located[index]?.header;
    return header === undefined ? [] : getCommonName(dataset, header);
  });
  for (const common of new Set(commonNames)) if (common !== name) tryInRest((each) => locateByName(each, common));

  // A kept column of ranges or of periods is one with those that were taken for the same.
  for (const [index, dataset] of datasets.entries()) {
    const { field, header } = located[index] ?? {};
    const role = field === undefined && header !== undefined ? findSourceRole(dataset, header) : undefined;
    if (role === undefined || isAmountField(role)) continue;
    tryInRest((each) => {
      const [own] = listSourceHeaders(each, role);
      if (own !== undefined) return { header: own, isBlank: !each.extraColumns.includes(own) };
      return isOfferField(role) ? toField(each, role) : undefined;
    });
  }

  // A header that became one field here and another there, or means a week here and a month there, is not shared.
  const [first, ...others] = located.flatMap((each) => (each?.field && each.header !== undefined ? each : []));
  if (!first || others.some(({ field, factor }) => field !== first.field || factor !== first.factor)) return located;
  const { field, factor } = first;
  if (isAmountField(field) || isEdge(field) || BUILT_IN.includes(field))
    tryInRest((each) => ({ ...toField(each, field), factor }));
  else tryInRest((each) => (findOwnColumn(each.kind, field) ? locateByName(each, field) : undefined));
  return located;
}

export const isStated = (located: Located | undefined): boolean => located?.isBlank === false;

/** The datasets that lack a column which another has. */
export function listLacking<Each extends Described>(datasets: Each[], name: string): Each[] {
  const located = locateColumn(datasets, name);
  return located.some(isStated) ? datasets.filter((_, index) => !isStated(located[index])) : [];
}

function locateByName(dataset: Described, name: string): Located | undefined {
  const own = locateOwn(dataset, name);
  if (isStated(own)) return own;
  const identify = (text: string): string => findOwnColumn(dataset.kind, text) ?? foldLabel(text);
  const [header] =
    Object.entries(dataset.columnNames ?? {}).find(
      ([each, common]) => identify(common) === identify(name) && listHeaders(dataset).includes(each),
    ) ?? [];
  return header === undefined ? own : toHeader(dataset, header);
}

export const listHeaders = ({ extraColumns, fieldHeaders = {} }: Dataset): string[] => [
  ...new Set([...extraColumns, ...Object.values(fieldHeaders)]),
];

/** A name may be in any letter case. A field's name means the field, unless another column is spelled exactly so. */
function locateOwn(dataset: Described, name: string): Located | undefined {
  const { fieldHeaders, blankColumns = [] } = dataset;
  const field = findOwnColumn(dataset.kind, name);
  const headers = listHeaders(dataset);
  if (!field || isOfferField(field)) {
    // Files had columns called "Size" before it was a field, so these fields yield in any letter case.
    if (field === name && fieldHeaders?.[field] !== undefined) return toField(dataset, field);
    const isStatedOffer = dataset.offerFields.includes(field as OfferField);
    if (!isStatedOffer) headers.push(...blankColumns);
    const header = headers.includes(name) ? name : headers.find((each) => foldLabel(each) === foldLabel(name));
    if (header !== undefined) return toHeader(dataset, header);
    const edge = EDGES.find((each) => [each, ROLE_LABELS[each]].map(foldLabel).includes(foldLabel(name)));
    if (edge && dataset.offerFields.includes("availability")) return toField(dataset, edge);
    return field && isStatedOffer ? toField(dataset, field) : undefined;
  }
  if (!headers.includes(name) || (name === field && !BUILT_IN.includes(field))) return toField(dataset, field);
  // Where no headers were recorded, a kept "Cost" holds only the cells that were not numbers.
  const isOwnHeader = fieldHeaders ? fieldHeaders[field] === name : isAmountField(field);
  return isOwnHeader ? toField(dataset, field, name) : toHeader(dataset, name);
}

function toField(dataset: Dataset, field: string, header?: string, factor = 1): Located & { field: string } {
  const stored = isEdge(field) ? "availability" : field;
  const isBlank = isOfferField(stored)
    ? !dataset.offerFields.includes(stored)
    : !!dataset.blankFields?.some((blank) => blank === field);
  return { field, header, factor, isBlank };
}

const findSourceRole = ({ sourceRoles = {} }: Dataset, header: string): string | undefined =>
  Object.hasOwn(sourceRoles, header) ? sourceRoles[header] : undefined;

export const listSourceHeaders = ({ sourceRoles = {} }: Dataset, role: string): string[] =>
  Object.keys(sourceRoles).filter((header) => sourceRoles[header] === role);

/** What a kept column says all of. Filters go by that, since a hand edit changes it and not the column. */
function findWholeField(dataset: Dataset, header: string): string | undefined {
  const role = findSourceRole(dataset, header);
  if (role === "setupCost")
    return dataset.offerFields.includes(role) && listSourceHeaders(dataset, role).length === 1 ? role : undefined;
  if (!dataset.offerFields.includes("availability")) return undefined;
  if (role === "availability" && dataset.columnTypes?.[header]?.type === "date") return "availableFrom";
  return isEdge(role) ? role : undefined;
}

function toHeader(dataset: Described, header: string): Located {
  const { fieldHeaders = {}, factors = {}, blankColumns = [] } = dataset;
  const field =
    Object.keys(fieldHeaders).find((each) => fieldHeaders[each] === header) ?? findWholeField(dataset, header);
  return field ? toField(dataset, field, header, factors[field]) : { header, isBlank: blankColumns.includes(header) };
}
