import type { ReadOptions, Role } from "./import-options";

export type Choices = Partial<ReadOptions>;

export const POSITION_ROLES: Role[] = ["lat", "lon", "point"];

/** Options that were said of a column, and would be wrong of another. */
const SAID_OF: Partial<Record<Role, keyof ReadOptions>> = {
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

/** Applies a change, in which `undefined` takes a choice back. */
export function changeOptions(options: Choices, change: Choices, remembered: Choices | undefined): Choices {
  const roles = Object.keys(change.map ?? {}) as Role[];
  const outdated: Choices = {
    ...Object.fromEntries(roles.flatMap((role) => (SAID_OF[role] ? [[SAID_OF[role], undefined]] : []))),
    map: roles.some((role) => POSITION_ROLES.includes(role))
      ? { lat: undefined, lon: undefined, point: undefined }
      : {},
  };
  const whole = mergeChoices(outdated, change);
  // The server would fill a choice that is taken back from memory, so the remembered ones become the user's own.
  return mergeChoices(remembered ? { ...mergeChoices(remembered, options), fresh: true } : options, whole);
}
