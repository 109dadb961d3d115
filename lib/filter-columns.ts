import { type ColumnType, type Dataset, getCommonName } from "./dataset";
import type { DatasetKind } from "./dataset-kind";
import { FIELDS_BY_KIND, isAmountField } from "./fields";
import type { Filter } from "./filter";
import { findLeftoverField } from "./find-leftover-field";
import { findOwnColumn, listLacking, listOwnColumns, locateColumn } from "./locate-column";

/** The fields, then the headers. One that only repeats its field's name, such as "Market", is not offered twice. */
export function filterColumns(kind: DatasetKind, datasets: Dataset[]): string[] {
  const own = listOwnColumns(kind, datasets);
  const headers = datasets.flatMap((dataset) => {
    const { extraColumns, fieldHeaders = {} } = dataset;
    const isRepeat = (header: string): boolean => fieldHeaders[findOwnColumn(kind, header) ?? ""] === header;
    return [...own.flatMap((field) => fieldHeaders[field] ?? []), ...extraColumns]
      .map((header) =>
        getCommonName(dataset, header) === header && isRepeat(header) ? "" : getCommonName(dataset, header),
      )
      .filter(Boolean);
  });
  // A field that always yields to a kept column is offered under that column's header.
  const isReached = (field: string): boolean =>
    datasets.length === 0 || locateColumn(datasets, field).some((located) => located?.field === field);
  return [...new Set([...own.filter(isReached), ...headers])];
}

/** What the column holds, which is text only if it is so in every dataset. */
export function findColumnType(datasets: Dataset[], name: string): ColumnType["type"] {
  const types = locateColumn(datasets, name).flatMap((located, index): ColumnType["type"] | [] => {
    if (!located || located.isBlank) return [];
    if (located.field !== undefined) return isNumberField(located.field) ? "number" : "text";
    return datasets[index]?.columnTypes?.[located.header]?.type ?? "text";
  });
  return types.find((type) => type !== "text") ?? "text";
}

export const isNumberField = (field: string): boolean => isAmountField(field) || field === "lat" || field === "lon";

/** The columns of `lacking` that could take the name. An amount has a period and a currency, so it is mapped instead. */
export function listStandIns(datasets: Dataset[], lacking: Dataset, name: string): string[] {
  if (locateColumn(datasets, name).some((located) => isNumberField(located?.field ?? ""))) return [];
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
