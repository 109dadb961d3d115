import { z } from "zod";
import { boundedText } from "./bounded-text";
import { currencySchema, datasetNameSchema, datasetRefSchema } from "./dataset";
import type { DatasetKind } from "./dataset-kind";
import { ALL_FIELDS, FIELDS, FIELDS_BY_KIND, type Field, mapFields } from "./fields";
import { periodSchema } from "./period";

const POSITION_LABELS = { lat: "Latitude", lon: "Longitude", point: "Both in one cell" };
/** Columns that are no field, but say how to read one. */
const SIDE_ROLES = {
  billboards: {
    availableFrom: "Available from",
    availableTo: "Available to",
    reachPeriod: "Period of each reach",
    costPeriod: "Period of each cost",
    currency: "Currency of each cost",
  },
  places: { status: "Open or closed" },
};

/** They are read only to look a row up, and so can share a column with a field. */
const ADDRESS_LABELS = {
  address: "Street address",
  city: "City",
  region: "State or region",
  postcode: "Postcode",
  country: "Country",
};
export type AddressRole = keyof typeof ADDRESS_LABELS;
export const ADDRESS_ROLES = Object.keys(ADDRESS_LABELS) as AddressRole[];
export const isAddressRole = (role: string): role is AddressRole => role in ADDRESS_LABELS;

/** What a file's column can be taken for. */
export type Role =
  Field | AddressRole | keyof (typeof POSITION_LABELS & typeof SIDE_ROLES.billboards & typeof SIDE_ROLES.places);

export const ROLE_LABELS: Record<Role, string> = {
  ...POSITION_LABELS,
  ...mapFields(ALL_FIELDS, (field) => FIELDS[field].label),
  ...SIDE_ROLES.billboards,
  ...SIDE_ROLES.places,
  ...ADDRESS_LABELS,
};
export const ALL_ROLES = Object.keys(ROLE_LABELS) as Role[];

export const POSITION_ROLES = Object.keys(POSITION_LABELS) as Role[];

export const listRoles = (kind: DatasetKind): Role[] =>
  [...POSITION_ROLES, ...ADDRESS_ROLES, ...FIELDS_BY_KIND[kind], ...Object.keys(SIDE_ROLES[kind])] as Role[];

/** Set-up costs are summed, and a street address is joined from its parts. */
export const takesSeveralColumns = (role: string): boolean => role === "setupCost" || role === "address";

/** Joins the headers of such a role's columns. */
export const SUM_SIGN = " + ";

export const roleSchema = z.enum(ALL_ROLES);

/** How to read a file. Whatever is absent is recognised from the file itself. */
export const readOptionsSchema = z.object({
  kind: datasetRefSchema.shape.kind,
  sheet: z.string().optional().describe("A workbook's sheet, by name or number."),
  encoding: z.string().optional().describe("The text's encoding, if it is recognised wrongly."),
  /** A header, a column's number from 1, or "" for no column. */
  map: z.partialRecord(roleSchema, z.string(), `A column can be mapped to ${ALL_ROLES.join(", ")}.`).default({}),
  brand: boundedText("A brand", 1000).optional().describe("Given to places whose row names no brand."),
  vendor: boundedText("A vendor", 1000).optional().describe("Given to billboards whose row names no vendor."),
  currency: currencySchema.optional(),
  dateOrder: z
    .enum(["day-first", "month-first"], "The order of dates is day-first or month-first.")
    .optional()
    .describe("For dates such as 03/04/2027, where no other date in the column settles it."),
  letterO: z
    .enum(["west", "east"], "The letter O is west or east.")
    .optional()
    .describe("After a longitude, where nothing in the file settles it: Oeste is west, and Ost is east."),
  strays: z
    .enum(["reject", "correct", "keep"], "Strays are reject, correct or keep.")
    .optional()
    .describe("What to do with a lone row whose mirror or swap lies among the others. By default it is rejected."),
  hiddenRows: z
    .enum(["reject", "keep"], "Hidden rows are reject or keep.")
    .optional()
    .describe("What to do with a workbook's hidden rows. By default they are rejected."),
  geocode: z
    .boolean()
    .optional()
    .describe("Consent to send the geocoder the addresses of rows that have no position. It is never remembered."),
  fresh: z.boolean().optional().describe("Recognise the file anew, without the choices made for these headers before."),
  order: z
    .enum(["lat-lon", "lon-lat"], "The order is lat-lon or lon-lat.")
    .optional()
    .describe("The order inside a cell that holds both coordinates."),
  decimal: z
    .enum(["point", "comma"], "The decimal mark is point or comma.")
    .optional()
    .describe("The decimal mark, where 1,250 could be read either way."),
  reachPeriod: periodSchema.optional().describe("What the file's reach covers, such as day, week, 4weeks or month."),
  costPeriod: periodSchema.optional().describe("What the file's cost covers."),
});

export const importOptionsSchema = readOptionsSchema.extend({ name: datasetNameSchema });

export type ReadOptions = z.infer<typeof readOptionsSchema>;
export type ImportOptions = z.infer<typeof importOptionsSchema>;
