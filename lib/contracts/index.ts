import type { z } from "zod";
import { CHOICE_CONTRACTS } from "./choices";
import type { Contract } from "./contract";
import { DATASET_CONTRACTS } from "./datasets";
import { EXPORT_CONTRACTS } from "./exports";
import { GRID_CONTRACTS } from "./grid";
import { HOST_CONTRACTS } from "./host";
import { LAB_CONTRACTS } from "./lab";
import { LINK_CONTRACTS } from "./links";
import { MAP_CONTRACTS } from "./map";
import { PHOTO_CONTRACTS } from "./photos";
import { PLAN_CONTRACTS } from "./plans";
import { POINT_CONTRACTS } from "./points";
import { PROPOSAL_CONTRACTS } from "./proposals";
import { SEARCH_CONTRACTS } from "./search";
import { SOURCE_CONTRACTS } from "./sources";
import { TEAM_CONTRACTS } from "./team";
import { VERSUS_CONTRACTS } from "./versus";
import { WHY_CONTRACTS } from "./why";

/** Every operation, by name. */
export const CONTRACTS = {
  ...SEARCH_CONTRACTS,
  ...VERSUS_CONTRACTS,
  ...CHOICE_CONTRACTS,
  ...DATASET_CONTRACTS,
  ...SOURCE_CONTRACTS,
  ...POINT_CONTRACTS,
  ...PLAN_CONTRACTS,
  ...EXPORT_CONTRACTS,
  ...PROPOSAL_CONTRACTS,
  ...PHOTO_CONTRACTS,
  ...LINK_CONTRACTS,
  ...MAP_CONTRACTS,
  ...GRID_CONTRACTS,
  ...WHY_CONTRACTS,
  ...LAB_CONTRACTS,
  ...TEAM_CONTRACTS,
  ...HOST_CONTRACTS,
} satisfies Record<string, Contract>;

type Contracts = typeof CONTRACTS;
export type OperationName = keyof Contracts;

/** What a caller sends. */
export type Input<Name extends OperationName> = z.input<Contracts[Name]["input"]>;
/** The same once it is validated, with its defaults. */
export type ValidInput<Name extends OperationName> = z.output<Contracts[Name]["input"]>;
/** The JSON that it answers with; `never` for a download. */
export type Output<Name extends OperationName> = Contracts[Name]["output"] extends z.ZodType
  ? z.output<Contracts[Name]["output"]>
  : never;
