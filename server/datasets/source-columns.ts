// Kept columns that feed a field. The field is the one truth, and their cells only show what the file wrote.

import type { Dataset } from "@/lib/dataset";
import type { Field } from "@/lib/fields";
import type { Role } from "@/lib/import-options";
import { findHeaders, findNote, listMapped } from "../ingest/choices";
import { scaleIn } from "../ingest/columns/header-units";
import type { Publication } from "../records/record-types";

const FED_FIELDS: Partial<Record<string, Field>> = {
  reach: "reach",
  reachPeriod: "reach",
  cost: "cost",
  costPeriod: "cost",
  setupCost: "setupCost",
  availability: "availability",
  availableFrom: "availability",
  availableTo: "availability",
} satisfies Partial<Record<Role, Field>>;

type Read = Pick<Publication, "reading" | "fieldHeaders" | "factors" | "extraColumns" | "blankColumns">;

function listRoles({ reading, fieldHeaders, extraColumns, blankColumns = [] }: Read): [string, Role][] {
  return listMapped(reading?.columns ?? fieldHeaders)
    .filter(([role]) => FED_FIELDS[role])
    .flatMap(([role, choice]) =>
      (findHeaders(reading?.headers ?? [choice], choice) ?? []).map((header): [string, Role] => [header, role]),
    )
    .filter(([header]) => extraColumns.includes(header) || blankColumns.includes(header));
}

/** Each such header, with the field that it feeds. */
export const listSources = (version: Read): [header: string, field: Field][] =>
  listRoles(version).map(([header, role]) => [header, FED_FIELDS[role] as Field]);

export function describeSources(version: Read): Pick<Dataset, "sourceColumns" | "sourceRoles" | "factors"> {
  const roles = listRoles(version);
  const [setup] = roles.find(([, role]) => role === "setupCost") ?? [];
  return {
    sourceColumns: version.extraColumns.filter((header) => roles.some(([source]) => source === header)),
    sourceRoles: Object.fromEntries(roles),
    ...(setup && {
      factors: { ...version.factors, setupCost: scaleIn(`${setup} ${findNote(version.reading?.notes, setup)}`) },
    }),
  };
}
