import type { Dataset } from "@/lib/dataset";
import {
  type AmountField,
  FIELDS,
  FIELDS_BY_KIND,
  type Field,
  type FieldValues,
  isAmountField,
  mapFields,
} from "@/lib/fields";
import type { Point } from "@/lib/point";
import { Refusal } from "@/lib/refusal";
import { parseTypedAmount } from "@/lib/typed-amount";
import type { ReadField } from "../ui/change-form";
import { readAvailabilityFields } from "./availability-fields";
import { nameExtra } from "./use-search-hints";

/** A column that fed a field is edited through that field. */
export const listEditedColumns = ({ extraColumns, sourceColumns }: Dataset): string[] =>
  extraColumns.filter((header) => !sourceColumns?.includes(header));

/** The point that was typed in a `PointForm`. */
export function readPoint(field: ReadField, dataset: Dataset, old: Point | undefined): Point {
  function readAmount(key: AmountField): number | null {
    const text = field(key).trim();
    // A stored 12.345 that was left alone is not asked about.
    if (text === String(old?.[key] ?? "")) return old?.[key] ?? null;
    const typed = text ? parseTypedAmount(text) : null;
    if (typed !== undefined) return typed;
    const { label, formLabel = label } = FIELDS[key];
    throw new Refusal(`The ${formLabel.toLowerCase()} must be an amount, such as 2,500, or blank for unknown.`);
  }
  const readText = (key: Field): string =>
    FIELDS[key].type === "dates" ? readAvailabilityFields(field, key) : field(key);
  // A change keeps the columns that it does not name, so a cleared one is sent as "".
  const extra = listEditedColumns(dataset)
    .map((header) => [header, field(nameExtra(header)).trim()])
    .filter(([, value]) => value || old);
  const values = mapFields(FIELDS_BY_KIND[dataset.kind], (key) =>
    isAmountField(key) ? readAmount(key) : readText(key),
  );
  return {
    ...(values as FieldValues),
    lat: Number(field("lat")),
    lon: Number(field("lon")),
    extra: Object.fromEntries(extra),
  };
}
