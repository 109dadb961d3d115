import { z } from "zod";
import { boundedText } from "./bounded-text";
import type { Bounds, LatLon } from "./geo/bounds";
import { type BillboardLayer, type PlaceLayer, tileBlockSchema } from "./map-data";
import type { Pitch } from "./pitch";
import { planRefSchema } from "./plan";
import { questionSchema } from "./search-request";

/** One revision of a saved plan, or one search's coverage as the data stands. */
export const linkViewSchema = z.object({
  shows: z.union([z.object({ plan: planRefSchema }), z.object({ question: questionSchema.omit({ snapshot: true }) })]),
  units: z.enum(["km", "mi"]),
});
export type LinkView = z.infer<typeof linkViewSchema>;

export const newLinkSchema = linkViewSchema.extend({
  label: boundedText("A link's label", 100).min(1, "A link needs a label."),
});
export const linkIdSchema = z.object({ id: z.string().max(64) });
export const linkTokenSchema = z.object({ token: z.string().max(100) });
export const linkMapRequestSchema = linkTokenSchema.extend({ block: tileBlockSchema });

export interface ClientLink {
  id: string;
  label: string;
  createdAt: string;
}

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
