import type { Permission } from "@/lib/contracts/contract";
import { Refusal } from "@/lib/refusal";
import type { Actor } from "./actor";

export const SIGNED_OUT = "You are signed out. Reload the page to sign in.";

/** Anyone may try a `link` operation, which then answers only to its own token. Presenters have rules of their own. */
const GRANTS: Record<Actor["role"], Permission[]> = {
  stranger: ["link"],
  presenter: ["link"],
  reader: ["link", "read"],
  planner: ["link", "read", "write"],
  admin: ["link", "read", "write", "admin"],
  host: ["link", "read", "write", "admin", "host"],
};

export function requirePermission({ role }: Actor, permission: Permission): void {
  if (GRANTS[role].includes(permission)) return;
  if (role === "stranger") throw new Refusal(SIGNED_OUT, "signed-out");
  throw new Refusal(explain(role, permission), "forbidden");
}

function explain(role: Actor["role"], permission: Permission): string {
  if (permission === "host") return "Only a command on the server's own machine may do that.";
  if (permission === "admin") return "Only an admin may do that.";
  return role === "reader" ? "This token is read-only." : "Only a planner may do that. An admin can change your role.";
}
