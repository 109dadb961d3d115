import { z } from "zod";
import {
  type ActivityPage,
  type ApiToken,
  activityFilterSchema,
  emailSchema,
  newTokenSchema,
  type People,
  roleChangeSchema,
} from "../team";
import { type Contract, type Route, typed } from "./contract";

const nothing = z.object({});

function forAdmins<Input extends z.ZodObject, Output extends z.ZodType>(
  path: string,
  input: Input,
  output: Output,
): { permission: "admin"; route: Route; input: Input; output: Output } {
  return { permission: "admin", route: { method: "POST", path: `/team${path}`, takes: "json" }, input, output };
}

export const TEAM_CONTRACTS = {
  people: forAdmins("/people", nothing, typed<People>()),
  /** Also for someone who has yet to sign in. */
  changeRole: forAdmins("/people/role", roleChangeSchema, nothing),
  /** Forgets their role and ends their sessions. The settings decide whether they may come back. */
  removePerson: forAdmins("/people/remove", z.object({ email: emailSchema }), nothing),
  /** With no address, those of the shared password. */
  endSessions: forAdmins("/people/sign-out", z.object({ email: emailSchema.optional() }), nothing),
  tokens: forAdmins("/tokens", nothing, typed<{ tokens: ApiToken[] }>()),
  /** The token cannot be had again. */
  createToken: forAdmins("/tokens/create", newTokenSchema, z.object({ token: z.string() })),
  revokeToken: forAdmins("/tokens/revoke", z.object({ id: z.string().max(64) }), nothing),
  activity: forAdmins(
    "/activity",
    activityFilterSchema.extend({ before: z.int().min(0).optional() }),
    typed<ActivityPage>(),
  ),
  activityCsv: {
    permission: "admin",
    route: { method: "GET", path: "/team/activity.csv", takes: "query" },
    input: activityFilterSchema,
    output: "csv",
  },
} satisfies Record<string, Contract>;
