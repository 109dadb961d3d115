import { z } from "zod";
import { boundedText } from "./bounded-text";
import { counted } from "./format";
import { latLonSchema } from "./geo/schemas";

export const MAX_SENT = 50_000;

const text = boundedText("A sent billboard's text", 100_000);

/** Only the dataset and the id are needed. The rest names a billboard that is no longer listed. */
export const sentBillboardSchema = z.object({
  dataset: text,
  id: z.union(
    [text, z.number().transform(String).pipe(z.string())],
    "Each billboard of the plan to revise needs a dataset and an id.",
  ),
  name: text.optional(),
  vendor: text.optional(),
  price: z.number().optional(),
  ...latLonSchema.partial().shape,
});
export type SentBillboard = z.infer<typeof sentBillboardSchema>;

export const DROP_REASONS = {
  rejected: "Rejected",
  delisted: "No longer listed",
  unavailable: "Not free for the flight",
  excluded: "Too near an excluded place",
  filtered: "Filtered out, or out of range",
  unpriced: "No price known",
  budget: "Given up for the budget",
  rule: "Given up for a rule, or for a better billboard",
  other: "Not chosen",
};
const ADD_REASONS = {
  pinned: "Pinned",
  chosen: "Chosen by hand",
  resold: "Another offer of a billboard that is released",
  covers: "Needed to cover a place",
  impressions: "Adds impressions",
  bonus: "Free",
  rule: "Meets a spend rule",
};
export type DropReason = keyof typeof DROP_REASONS;

const changeSchema = sentBillboardSchema.extend({ id: z.string() });
const keysOf = <Key extends string>(labels: Record<Key, string>): Key[] => Object.keys(labels) as Key[];

export const planChangesSchema = z.object({
  count: z.int().describe("Billboards added or dropped."),
  kept: z.int(),
  maxNew: z.int().optional().describe("How many it could add, pins aside. Absent for any number."),
  repriced: z
    .array(changeSchema.extend({ priceBefore: z.number() }))
    .optional()
    .describe("Those that are kept at another price. They count as no change."),
  added: z.array(
    changeSchema.extend({
      reason: z.enum(keysOf(ADD_REASONS)),
      secures: z.int().optional(),
      securedPlace: z.string().optional(),
    }),
  ),
  dropped: z.array(changeSchema.extend({ reason: z.enum(keysOf(DROP_REASONS)) })),
});
export type PlanChanges = z.infer<typeof planChangesSchema>;

export function describeAdded({ reason, secures, securedPlace }: PlanChanges["added"][number]): string {
  if (reason !== "covers" || !secures) return ADD_REASONS[reason];
  if (!securedPlace) return `Needed to cover ${counted(secures, "place")}`;
  return `Needed to cover ${securedPlace}${secures > 1 ? ` and ${counted(secures - 1, "more place")}` : ""}`;
}

/** True if the revision has added all that it may. */
export const isAtMaxNew = ({ added, maxNew }: PlanChanges): boolean =>
  maxNew !== undefined && added.filter(({ reason }) => reason !== "pinned").length >= maxNew;
