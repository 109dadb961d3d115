// The one table of fields. Storage, recognition, forms, filters and exports all follow it.
// To add a field: a line here, its words in the vocabulary, and a migration for its column.

import type { DatasetKind } from "./dataset-kind";

interface FieldSpec {
  label: string;
  /** Absent where billboards and places both have it. */
  of?: DatasetKind;
  /** An amount is a number, or null for unknown. Dates are text, as `lib/availability.ts` writes them. */
  type: "text" | "amount" | "dates";
  /** Few files state it, so it is listed and exported only for datasets that do. */
  isOffer?: true;
  /** An amount in the dataset's currency. */
  isMoney?: true;
  /** Its label in a form, where the value needs a unit. */
  formLabel?: string;
  description?: string;
}

const TABLE = {
  id: { label: "Id", type: "text", description: "As the file wrote it." },
  name: { label: "Name", type: "text" },
  reach: {
    label: "Reach",
    of: "billboards",
    type: "amount",
    formLabel: "Weekly impressions",
    description: "Impressions per week; null if unknown.",
  },
  cost: {
    label: "Cost",
    of: "billboards",
    type: "amount",
    isMoney: true,
    formLabel: "4-week cost",
    description: "The listed price of four weeks; null if unknown.",
  },
  format: { label: "Format", of: "billboards", type: "text" },
  vendor: { label: "Vendor", of: "billboards", type: "text" },
  brand: { label: "Brand", of: "places", type: "text" },
  category: { label: "Category", of: "places", type: "text" },
  market: { label: "Market", type: "text" },
  setupCost: {
    label: "Set-up cost",
    of: "billboards",
    type: "amount",
    isOffer: true,
    isMoney: true,
    description: "Production and installation, paid once; null if not stated.",
  },
  availability: {
    label: "Availability",
    of: "billboards",
    type: "dates",
    isOffer: true,
    description:
      'When it is free, as in "2027-01-04/2027-04-24, 2027-06-01/..", both ends counting; "none" if never; empty if not stated.',
  },
  unit: {
    label: "Unit id",
    of: "billboards",
    type: "text",
    isOffer: true,
    description: "An id that all vendors share, such as Geopath's. Rows with the same one are offers of one billboard.",
  },
  facing: { label: "Facing", of: "billboards", type: "text", isOffer: true },
  size: { label: "Size", of: "billboards", type: "text", isOffer: true },
  photo: { label: "Photo", of: "billboards", type: "text", isOffer: true, description: "The address of a photo." },
} as const satisfies Record<string, FieldSpec>;

export type Field = keyof typeof TABLE;
type FieldWith<Traits> = { [Name in Field]: (typeof TABLE)[Name] extends Traits ? Name : never }[Field];
export type AmountField = FieldWith<{ type: "amount" }>;
export type TextField = Exclude<Field, AmountField>;
export type OfferField = FieldWith<{ isOffer: true }>;
export type BillboardField = Exclude<Field, FieldWith<{ of: "places" }>>;
export type FieldValues = Record<AmountField, number | null> & Record<TextField, string>;

export const FIELDS: Record<Field, FieldSpec> = TABLE;
export const ALL_FIELDS = Object.keys(FIELDS) as Field[];

export const isAmountField = (name: string): name is AmountField => FIELDS[name as Field]?.type === "amount";
export const isOfferField = (name: string): name is OfferField => !!FIELDS[name as Field]?.isOffer;

export const OFFER_FIELDS = ALL_FIELDS.filter(isOfferField);

const listFields = (kind: DatasetKind): Field[] => ALL_FIELDS.filter((field) => (FIELDS[field].of ?? kind) === kind);
export const FIELDS_BY_KIND: Record<DatasetKind, Field[]> = {
  billboards: listFields("billboards"),
  places: listFields("places"),
};

export function mapFields<Name extends Field, Value>(fields: Name[], map: (field: Name) => Value): Record<Name, Value> {
  return Object.fromEntries(fields.map((field) => [field, map(field)])) as Record<Name, Value>;
}

export const BLANK_FIELDS = mapFields(ALL_FIELDS, (field) => (isAmountField(field) ? null : "")) as FieldValues;

export const listStatedOffers = (values: Partial<FieldValues>): OfferField[] =>
  OFFER_FIELDS.filter((field) => (values[field] ?? "") !== "");

/** The kind's fields, less the offer fields that none of the datasets states. */
export function listUsedFields(kind: DatasetKind, datasets: { offerFields: OfferField[] }[]): Field[] {
  return FIELDS_BY_KIND[kind].filter(
    (field) => !isOfferField(field) || datasets.some(({ offerFields }) => offerFields.includes(field)),
  );
}
