import type { Permission } from "@/lib/contracts/contract";
import { Refusal } from "@/lib/refusal";
import type { Actor } from "./actor";

export const SIGNED_OUT = "You are signed out. Reload the page to sign in.";

/** Anyone may try a `link` operation, which then answers only to its own token. */
const GRANTS: Record<Actor, Permission[]> = {
  stranger: ["link"],
  team: ["link", "read", "write"],
  host: ["link", "read", "write", "host"],
};

export function requirePermission(actor: Actor, permission: Permission): void {
  if (GRANTS[actor].includes(permission)) return;
  throw actor === "stranger"
    ? new Refusal(SIGNED_OUT, "signed-out")
    : new Refusal("Only a command on the server's own machine may do that.");
}
