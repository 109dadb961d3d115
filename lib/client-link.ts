import { z } from "zod";
import { boundedText } from "./bounded-text";
import type { Bounds, LatLon } from "./geo/bounds";
import { type BillboardLayer, type PlaceLayer, tileBlockSchema } from "./map-data";
import type { Pitch } from "./pitch";
import { planRefSchema } from "./saved-plan";
import { questionSchema } from "./search-request";

/** One revision of a saved plan, or one search's coverage. */
const linkViewSchema = z.object({
  shows: z
    .union(
      [z.object({ plan: planRefSchema }), z.object({ question: questionSchema })],
      "A link shows {plan: {id, revision}} or {question}.",
    )
    .describe("A saved plan as {plan: {id, revision}}, or coverage as {question}, with the fields of a search."),
  units: z.enum(["km", "mi"]).default("km"),
});
export type LinkView = z.infer<typeof linkViewSchema>;

export const newLinkSchema = linkViewSchema.extend({
  label: boundedText("A link's label", 100).min(1, "A link needs a label."),
});
export type NewLink = z.infer<typeof newLinkSchema>;

export const linkIdSchema = z.object({ id: z.string().max(64) });
export const linkChangeSchema = linkIdSchema.extend({
  enabled: z.boolean().optional(),
  refresh: z.boolean().optional().describe("Show today's places or, for a plan, its latest revision."),
  version: z.int().optional().describe("The version of the places that a refresh should show. Another is refused."),
  revision: planRefSchema.shape.revision
    .optional()
    .describe("The plan's revision that a refresh should show, if not the latest."),
});
export type LinkChange = z.infer<typeof linkChangeSchema>;

export const linkTokenSchema = z.object({ token: z.string().max(100) });
export const linkMapRequestSchema = linkTokenSchema.extend({ block: tileBlockSchema });

export const clientLinkSchema = linkIdSchema.extend({
  label: z.string(),
  createdAt: z.iso.datetime(),
  enabled: z.boolean().describe("A restored link is off until someone turns it on."),
  kind: z.enum(["plan", "coverage"]),
  plan: planRefSchema.optional().describe("For a plan's link, the revision that it shows."),
  subject: z.string().describe("The name of its plan, or of its dataset of places."),
  outdated: z
    .boolean()
    .describe(
      "Its places have been edited or imported again, or its plan has a later revision, and it does not show that.",
    ),
});
export type ClientLink = z.infer<typeof clientLinkSchema>;

export interface LinkSummary {
  pitch: Pitch;
  radiusM: number;
  units: LinkView["units"];
  synthetic: boolean;
  bounds: Bounds | undefined;
}

/** What a map for a client draws: positions, and no rate, score or vendor. */
export interface CoverageLayers {
  places: PlaceLayer | undefined;
  matches: BillboardLayer | undefined;
  planned: LatLon[] | undefined;
  uncovered: LatLon[] | undefined;
}
