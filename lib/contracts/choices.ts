import { z } from "zod";
import { datasetNameSchema } from "../dataset";
import { type FoundGroup, placeGroupsRequestSchema } from "../place-group";
import type { UnitSystem } from "../units";
import { screenRead, typed } from "./contract";

export const CHOICE_CONTRACTS = {
  localUnits: screenRead("/datasets/units", z.object({ billboards: datasetNameSchema }), typed<UnitSystem>()),
  /** From every dataset of places, the named one first. */
  findGroups: screenRead("/places/groups", placeGroupsRequestSchema.partial({ places: true }), typed<FoundGroup[]>()),
};
