import { z } from "zod";
import { boundedText } from "./bounded-text";
import type { Branding } from "./branding";
import { titleSchema } from "./client-export";
import type { ClientPlan } from "./client-plan";
import { disclosureSchema } from "./disclosure";
import type { Bounds, LatLon } from "./geo/bounds";
import type { Frame } from "./geo/frame";
import { type BillboardLayer, type PlaceLayer, tileBlockSchema } from "./map-data";
import type { Pitch } from "./pitch";
import { linkTokenSchema, tallySchema } from "./review";
import { planRefSchema } from "./saved-plan";
import { questionSchema } from "./search-request";
import { authorSchema } from "./team";
import type { VersusLayer } from "./versus";
import { versusSchema } from "./versus";
import type { VersusPitch } from "./versus-pitch";

/** One revision of a saved plan, or one search's coverage. */
const linkViewSchema = z.object({
  shows: z
    .union(
      [z.object({ plan: planRefSchema }), z.object({ question: questionSchema, versus: versusSchema.optional() })],
      "A link shows {plan: {id, revision}} or {question}.",
    )
    .describe(
      "A saved plan as {plan: {id, revision}}, or coverage as {question}, with the fields of a search. With versus beside it, us against them.",
    ),
  units: z.enum(["km", "mi"]).default("km"),
});
export type LinkView = z.infer<typeof linkViewSchema>;

/** How a plan's link lists its billboards. */
const listingSchema = z.object({
  title: titleSchema.optional().describe("For a plan, the heading that the client sees."),
  ...disclosureSchema.shape,
});
export type Listing = z.infer<typeof listingSchema>;

const expiresSchema = z.iso.datetime({ offset: true, error: "An expiry is a time, written as 2027-03-01T00:00:00Z." });

export const newLinkSchema = linkViewSchema
  .extend({
    label: boundedText("A link's label", 100).min(1, "A link needs a label.").describe("Only the team sees it."),
    expires: expiresSchema.optional().describe("When it stops working. Absent is never."),
    mapOnly: z.boolean().optional().describe("Show a plan's headline and map, with no list to review."),
    ...listingSchema.shape,
  })
  .refine(
    ({ shows, mapOnly, title, vendors, markup }) => ("plan" in shows && !mapOnly) || !(title || vendors || markup),
    "Only a link that lists a plan's billboards has a title, vendors or prices.",
  );
export type NewLink = z.infer<typeof newLinkSchema>;

export const linkIdSchema = z.object({ id: z.string().max(64) });
export const linkChangeSchema = linkIdSchema.extend({
  enabled: z.boolean().optional(),
  expires: expiresSchema.nullable().optional().describe("Null is never."),
  refresh: z.boolean().optional().describe("Show today's places or, for a plan, its latest revision."),
  version: z.int().optional().describe("The version of the places that a refresh should show. Another is refused."),
  revision: planRefSchema.shape.revision
    .optional()
    .describe("The plan's revision that a refresh should show, if not the latest."),
});
export type LinkChange = z.infer<typeof linkChangeSchema>;

export const linkMapRequestSchema = linkTokenSchema.extend({ block: tileBlockSchema });

export const clientLinkSchema = linkIdSchema.extend({
  label: z.string(),
  createdAt: z.iso.datetime(),
  createdBy: authorSchema,
  enabled: z.boolean().describe("A restored link is off until someone turns it on."),
  expires: expiresSchema.optional(),
  listing: listingSchema.optional().describe("For a link that lists its plan's billboards, what it shows of them."),
  review: tallySchema.optional().describe("Once the client has decided or written anything."),
  kind: z.enum(["plan", "coverage"]),
  comparison: versusSchema.pick({ rivalName: true }).optional().describe("Present if it shows us against them."),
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
  /** It has this or `versus`. */
  pitch?: Pitch;
  radiusM: number;
  units: LinkView["units"];
  synthetic: boolean;
  credit?: string | undefined;
  bounds: Bounds | undefined;
  versus?: VersusPitch;
}

export type PlanSummary = LinkSummary & { pitch: Pitch };

/** A plan's link with its list. */
export interface LinkPlan {
  edition: string;
  title: string;
  branding: Branding;
  plan: ClientPlan;
  /** Of each area's printed map. */
  frames: Frame[];
  mapCredit: string;
}

/** What a map for a client draws: positions, and no rate, score or vendor. */
export interface CoverageLayers {
  places?: PlaceLayer | undefined;
  matches?: BillboardLayer | undefined;
  planned?: LatLon[] | undefined;
  uncovered?: LatLon[] | undefined;
  versus?: VersusLayer | undefined;
}
