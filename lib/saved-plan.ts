import { z } from "zod";
import { datasetRefSchema } from "./dataset";
import { filterText } from "./filter";
import { foldLabel } from "./fold-label";
import { planFiguresSchema, planSourceSchema } from "./plan";
import { planId, planRequestSchema, revisionSchema } from "./plan-request";
import type { PlanChanges } from "./plan-revision";
import type { Question } from "./search-request";
import { authorSchema } from "./team";
import { likelyUnits, type UnitSystem } from "./units";

const planDatasetSchema = z.object({
  kind: datasetRefSchema.shape.kind,
  id: z.string(),
  name: z.string(),
  deletedAs: z.string().optional().describe("Once it is deleted, the name that it had last."),
});
export type PlanDataset = z.infer<typeof planDatasetSchema>;

export const savedPlanSchema = z.object({
  id: planId,
  name: z.string(),
  revision: z.int(),
  savedAt: z.iso.datetime(),
  savedBy: authorSchema,
  request: planRequestSchema.describe("What was asked, with the names that its datasets have today."),
  datasets: z.array(planDatasetSchema).describe("Those that it was made from, with the names that they had then."),
  figures: planFiguresSchema,
  isExample: z.boolean().optional().describe("True for the synthetic example that comes with the demo."),
});
export type SavedPlan = z.infer<typeof savedPlanSchema>;

export type PresentablePlan = Pick<SavedPlan, "id" | "revision" | "name" | "savedAt" | "savedBy"> &
  Pick<SavedPlan["figures"], "places" | "placesCovered" | "billboardCount" | "synthetic"> & { units: UnitSystem };

export function toPresentable({ id, revision, name, savedAt, savedBy, figures, request }: SavedPlan): PresentablePlan {
  const { places, placesCovered, billboardCount, synthetic } = figures;
  return {
    id,
    revision,
    name,
    savedAt,
    savedBy,
    places,
    placesCovered,
    billboardCount,
    synthetic,
    units: likelyUnits(request.radiusM),
  };
}

export const listedRevisionSchema = savedPlanSchema.extend({
  unchanged: z.boolean().optional().describe("True if it holds the same plan as the one before, as after a rename."),
});
export type ListedRevision = z.infer<typeof listedRevisionSchema>;

/** Whether all that has happened to a plan since this revision is that it was renamed. */
export const isOnlyRenamedSince = (revisions: ListedRevision[], revision: number): boolean =>
  revisions.every((each) => each.revision <= revision || each.unchanged);

/** Whether two questions are about the same places, and so most likely for the same client. */
export function isSamePlaces(a: Question, b: Question): boolean {
  const key = ({ places, brands, category, placeFilters = [], placeArea }: Question): string =>
    JSON.stringify([
      places,
      brands.map(foldLabel).sort(),
      foldLabel(category ?? ""),
      placeFilters.map((filter) => foldLabel(filterText(filter))).sort(),
      placeArea,
    ]);
  return key(a) === key(b);
}

export const planNameSchema = z
  .string()
  .trim()
  .min(1, "A plan needs a name.")
  .max(100, "A plan's name has at most 100 characters.");

export const planIdSchema = z.object({ id: planId });
export const planRefSchema = planIdSchema.extend({ revision: revisionSchema });
export type PlanRef = z.infer<typeof planRefSchema>;

export const savePlanSchema = z.object({
  name: planNameSchema,
  source: planSourceSchema,
  over: planRefSchema.optional().describe("The plan to replace, with its latest revision. A later one is a conflict."),
});
export type SavePlanRequest = z.infer<typeof savePlanSchema>;

export interface PlanChange {
  id: string;
  change: string;
}

export interface PlanComparison {
  shared: number;
  /** How many of the second plan's places the first has too, by position. */
  sharedPlaces: number;
  /** From the first to the second. */
  changes: PlanChanges;
}
