import { type ColumnType, type Dataset, getCommonName } from "./dataset";
import type { DatasetKind } from "./dataset-kind";
import { FIELDS, FIELDS_BY_KIND, type Field, isAmountField } from "./fields";
import type { Filter } from "./filter";
import { findLeftoverField } from "./find-leftover-field";
import { foldLabel } from "./fold-label";
import { ROLE_LABELS } from "./import-options";
import { EDGES, isEdge, listLacking, listOwnColumns, locateColumn } from "./locate-column";

/** The fields, then the headers. Of the headers for one field in one period, at most the first is offered. */
export function filterColumns(kind: DatasetKind, datasets: Dataset[]): string[] {
  const own = listOwnColumns(kind, datasets);
  // A field that always yields to a kept column is offered under that column's header.
  const isReached = (field: string): boolean =>
    datasets.length === 0 || locateColumn(datasets, field).some((located) => located?.field === field);
  const offered = new Map(own.filter(isReached).map((field) => [`${field} 1`, field]));
  const offer = (meaning: string, name: string): void => void offered.set(meaning, offered.get(meaning) ?? name);
  for (const dataset of datasets) {
    const { extraColumns, fieldHeaders = {}, sourceRoles = {} } = dataset;
    for (const header of [...own.flatMap((field) => fieldHeaders[field] ?? []), ...extraColumns]) {
      const name = getCommonName(dataset, header);
      const [located] = locateColumn([dataset], header);
      const isField = name === header && located?.field !== undefined;
      // A planner looks for "Borough" sooner than for the market that it became.
      if (isField && FIELDS[located.field as Field]?.type === "text" && foldLabel(name) !== located.field)
        offer(`${located.field} header`, name);
      else if (isField) offer(`${located.field} ${located.factor}`, name);
      else if (sourceRoles[header] === "availability" && foldLabel(name) === "availability")
        offer("availability 1", name);
      else offer(`"${name}"`, name);
    }
  }
  for (const edge of EDGES) if (own.includes("availability")) offer(`${edge} 1`, ROLE_LABELS[edge]);
  return [...new Set(offered.values())];
}

/** What the column holds, which is text only if it is so in every dataset. */
export function findColumnType(datasets: Dataset[], name: string): ColumnType["type"] {
  const types = locateColumn(datasets, name).flatMap((located, index): ColumnType["type"] | [] => {
    if (!located || located.isBlank) return [];
    if (isEdge(located.field)) return "date";
    if (located.field !== undefined) return isNumberField(located.field) ? "number" : "text";
    return datasets[index]?.columnTypes?.[located.header]?.type ?? "text";
  });
  return types.find((type) => type !== "text") ?? "text";
}

export const isNumberField = (field: string): boolean => isAmountField(field) || field === "lat" || field === "lon";

/** The columns of `lacking` that could take the name. An amount has a period and a currency, so it is mapped instead. */
export function listStandIns(datasets: Dataset[], lacking: Dataset, name: string): string[] {
  if (locateColumn(datasets, name).some((located) => isNumberField(located?.field ?? "") || isEdge(located?.field)))
    return [];
  const { extraColumns, fieldHeaders = {} } = lacking;
  const texts = FIELDS_BY_KIND[lacking.kind].filter((field) => !isAmountField(field));
  const kept = extraColumns.filter((header) => !findLeftoverField(lacking, header));
  return [...new Set([...kept, ...texts.flatMap((field) => fieldHeaders[field] ?? [])])];
}

export interface ColumnGap {
  column: string;
  /** Its filters, which the datasets cannot answer. */
  filters: Filter[];
  lacking: Dataset[];
}

/** Each filtered column that some of the datasets lack. */
export function listColumnGaps(datasets: Dataset[], filters: Filter[]): ColumnGap[] {
  return [...new Set(filters.map(({ column }) => column))]
    .map((column) => ({
      column,
      filters: filters.filter((filter) => filter.column === column),
      lacking: listLacking(datasets, column),
    }))
    .filter(({ lacking }) => lacking.length > 0);
}

/** Whether the filters on a column drop the rows that are blank in it. */
export function dropsBlanks(filters: Filter[]): boolean {
  const passes = ({ operator, value, ifPresent }: Filter): boolean =>
    !!ifPresent || (operator === "=" ? value === "" : operator === "!=" && value !== "");
  const choices = filters.filter(({ operator }) => operator === "=");
  return (
    (choices.length > 0 && !choices.some(passes)) || filters.some((each) => each.operator !== "=" && !passes(each))
  );
}
