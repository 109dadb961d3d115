import type { CHOICE_CONTRACTS } from "@/lib/contracts/choices";
import { findGroupsEverywhere } from "../conditions/suggest-groups";
import { findLocalUnits } from "../datasets/local-units";
import type { Handlers } from "./handler";

export const CHOICE_HANDLERS: Handlers<keyof typeof CHOICE_CONTRACTS> = {
  localUnits: ({ billboards }, { signal }) => findLocalUnits(billboards, signal),
  findGroups: (request, { signal }) => findGroupsEverywhere(request, signal),
};
