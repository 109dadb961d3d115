import { ALL_FIELDS, FIELDS } from "./fields";
import { isAddressRole, POSITION_ROLES, type ReadOptions, type Role } from "./import-options";

export type Choices = Partial<ReadOptions>;

/** By role, the option that describes its column, and so is dropped when another column is chosen. */
const COLUMN_OPTIONS: Partial<Record<Role, keyof ReadOptions>> = {
  reach: "reachPeriod",
  reachPeriod: "reachPeriod",
  cost: "costPeriod",
  costPeriod: "costPeriod",
  point: "order",
  availability: "dateOrder",
};

export const mergeChoices = (under: Choices | undefined, over: Choices): Choices => ({
  ...under,
  ...over,
  map: { ...under?.map, ...over.map },
});

const TEXT_ROLES: Role[] = ALL_FIELDS.filter((field) => FIELDS[field].type === "text");

/** The choice of a column for a role. The id shares its column with other texts, so they are chosen along with it. */
export function shareColumn(role: Role, header: string, getColumn: (role: Role) => string): ReadOptions["map"] {
  const sharers = TEXT_ROLES.filter((each) => each === role || (header && getColumn(each) === header));
  const roles = sharers.includes(role) && sharers.includes("id") ? sharers : [role];
  return Object.fromEntries(roles.map((each) => [each, header]));
}

/** Applies a change, in which `undefined` takes a choice back. `remembered` are those that the server adds. */
export function changeOptions(options: Choices, change: Choices, remembered: Choices | undefined): Choices {
  const roles = Object.keys(change.map ?? {}) as Role[];
  const takesColumnOf = (role: Role, header: string | undefined): boolean =>
    !!header && roles.some((other) => change.map?.[other] === header && isAddressRole(other) === isAddressRole(role));
  const earlier = mergeChoices(remembered, options);
  const movesPosition = roles.some((role) => POSITION_ROLES.includes(role));
  const displaced = (Object.keys(earlier.map ?? {}) as Role[]).filter(
    (role) => takesColumnOf(role, earlier.map?.[role]) || (movesPosition && POSITION_ROLES.includes(role)),
  );
  const outdated = {
    ...takeBack([...roles, ...displaced].flatMap((role) => COLUMN_OPTIONS[role] ?? [])),
    map: takeBack(displaced),
  };
  const whole = mergeChoices(outdated, change);
  // The server would fill the gap from memory, so the other remembered choices become the user's own.
  const forgets = takesBack(whole, remembered) || takesBack(whole.map, remembered?.map);
  return mergeChoices(forgets ? { ...earlier, fresh: true } : options, whole);
}

const takeBack = (keys: string[]): Record<string, undefined> => Object.fromEntries(keys.map((key) => [key, undefined]));

const takesBack = (change: object = {}, earlier: Record<string, unknown> = {}): boolean =>
  Object.entries(change).some(([key, value]) => value === undefined && earlier[key] !== undefined);
