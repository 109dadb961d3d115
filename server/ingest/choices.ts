import { foldLabel } from "@/lib/fold-label";
import { isAddressRole, POSITION_ROLES, type ReadOptions, type Role, SUM_SIGN } from "@/lib/import-options";
import type { ReadingSummary } from "@/lib/import-report";
import type { Choices } from "../records/record-types";
import type { Header } from "./columns/find-header";

export const PERIODS = [
  ["reach", "reachPeriod"],
  ["cost", "costPeriod"],
] as const;

export const withoutBlanks = <Given extends object>(given: Given): Given =>
  Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) as Given;

/** Those that belong to a dataset, whatever the headers of its next file. */
export const pickDatasetChoices = ({ brand, vendor, strays, hiddenRows }: Choices): Choices =>
  withoutBlanks({
    brand,
    vendor,
    strays: strays === "reject" ? undefined : strays,
    hiddenRows: hiddenRows === "reject" ? undefined : hiddenRows,
  });

export const listMapped = (map: Choices["map"] = {}): [Role, string][] =>
  Object.entries(withoutBlanks(map)) as [Role, string][];

/** The headers that a choice names: one, by name or by number, or several that are summed. Undefined if one is missing. */
export function findHeaders(headers: string[], choice: string): string[] | undefined {
  const find = (name: string): string | undefined =>
    headers.find((header) => header === name) ??
    headers.find((header) => foldLabel(header) === foldLabel(name)) ??
    (/^\d+$/.test(name) ? headers[Number(name) - 1] : undefined);
  if (choice === "") return [];
  const found = find(choice) ? [find(choice)] : choice.split(SUM_SIGN).map(find);
  return found.every((header) => header !== undefined) ? found : undefined;
}

/** What is left of earlier choices beside a request, which has the first claim on each option, role and column. */
export function yieldTo(request: ReadOptions, earlier: Choices, headers: string[]): Choices {
  const isTaken = (role: Role, header: string): boolean =>
    listMapped(request.map).some(
      ([other, choice]) =>
        isAddressRole(other) === isAddressRole(role) && findHeaders(headers, choice)?.includes(header),
    );
  const asks = (role: Role): boolean => request.map[role] !== undefined;
  const isOverruled = (role: Role): boolean =>
    asks(role) || (role === "point" ? asks("lat") || asks("lon") : POSITION_ROLES.includes(role) && asks("point"));
  const map = listMapped(earlier.map).filter(
    ([role, choice]) => !isOverruled(role) && !findHeaders(headers, choice)?.some((header) => isTaken(role, header)),
  );
  const others = Object.entries(withoutBlanks(earlier)).filter(
    ([option]) => request[option as keyof Choices] === undefined,
  );
  return { ...Object.fromEntries(others), map: Object.fromEntries(map) };
}

export const addChoices = <Options extends Choices>(request: Options, earlier: Choices): Options => ({
  ...earlier,
  ...withoutBlanks(request),
  map: { ...earlier.map, ...withoutBlanks(request.map ?? {}) },
});

/** As they are kept: each column by its name, since its number may change. */
export function nameChoices(options: Partial<ReadOptions>, { columns }: ReadingSummary): Choices {
  const { kind: _kind, fresh: _fresh, encoding: _encoding, geocode: _geocode, map, ...others } = options;
  const named = listMapped(map).map(([role, choice]) => [role, choice && columns[role]]);
  return { ...withoutBlanks(others), map: withoutBlanks(Object.fromEntries(named)) };
}

export const nameNotes = ({ names, notes = [] }: Header): Record<string, string> =>
  Object.fromEntries(names.flatMap((name, column) => (notes[column] ? [[name, notes[column]]] : [])));

export const findNote = (notes: Record<string, string> | undefined, header = ""): string =>
  notes && Object.hasOwn(notes, header) ? (notes[header] ?? "") : "";
