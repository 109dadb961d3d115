import { z } from "zod";
import { boundedText } from "./bounded-text";

/** From the least that a person may do to the most. */
export const ROLES = ["presenter", "planner", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** Whom a page is drawn for. Nobody is named where nobody signs in. */
export interface Viewer {
  role: Role;
  name?: string | undefined;
}

/** Only ASCII passes, since other letters can lower to those of someone else's address. */
export const emailSchema = z
  .string()
  .trim()
  .max(254, "An email address has at most 254 characters.")
  .pipe(z.email("That is not an email address."))
  .transform((email) => email.toLowerCase());

export const roleChangeSchema = z.object({ email: emailSchema, role: z.enum(ROLES) });

export interface Person {
  email: string;
  /** As the provider gives it. */
  name?: string | undefined;
  role: Role;
  /** The settings make them an admin. */
  isFixed: boolean;
  /** False once the settings no longer let them in. */
  isAllowed: boolean;
  /** The settings name their address, and not only their domain. */
  isListed: boolean;
  signedInAt?: string | undefined;
  sessions: number;
}

export interface People {
  /** Absent without company sign-in. */
  people?: Person[] | undefined;
  /** What the shared password or token allows, if there is one. */
  sharedRole?: Role | undefined;
}

/** Who did something, and when. Nobody is named where nobody signs in. */
export const stampSchema = z.object({ by: z.string().optional(), at: z.iso.datetime() });
export type Stamp = z.infer<typeof stampSchema>;

export const authorSchema = stampSchema.shape.by.describe("Who did that, if Nearboard knows.");

export const newTokenSchema = z.object({
  name: boundedText("A token's name", 60).min(1, "A token needs a name."),
  access: z.enum(["read-only", "full"]),
});
export type NewToken = z.infer<typeof newTokenSchema>;
export type ApiToken = NewToken & Stamp & { id: string };

export const ACTIVITY_PAGE = 50;

export const activityFilterSchema = z.object({
  /** Part of a name or of an action. */
  text: boundedText("The text to find", 200).default(""),
  only: z.enum(["change", "download", "access"]).optional(),
});
export type ActivityFilter = z.infer<typeof activityFilterSchema>;
export type ActivityKind = NonNullable<ActivityFilter["only"]>;

/** One line of the audit log. It never holds a rate. */
export interface Activity extends Stamp {
  kind: ActivityKind;
  action: string;
}

export interface ActivityPage {
  /** Newest first. */
  rows: (Activity & { entry: number })[];
  hasMore: boolean;
}
