import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Refusal } from "@/lib/refusal";
import type { Role } from "@/lib/team";
import { processWide } from "../process-wide";

export interface Actor {
  /** A `stranger` has not signed in, a `reader` has a read-only token, and `host` runs a command on the machine itself. */
  role: Role | "stranger" | "reader" | "host";
  /** An email address, or words such as "the shared password". Absent where nobody signs in. */
  name?: string | undefined;
}

const HEADER = "x-nearboard-actor";

/** Random, so that a request that has not come through the gate, as under `next start`, cannot name an actor. */
const mark = processWide("actor mark", randomUUID);

/** How the gate tells pages, the action and the API who is calling. It replaces whatever the caller sent. */
export function markActor(request: IncomingMessage, actor: Actor): void {
  request.headers[HEADER] = `${mark} ${encodeURIComponent(JSON.stringify(actor))}`;
}

export function findActor(headers: Pick<Headers, "get">): Actor | undefined {
  const [given, actor = ""] = headers.get(HEADER)?.split(" ") ?? [];
  return given === mark ? JSON.parse(decodeURIComponent(actor)) : undefined;
}

export function readActor(headers: Pick<Headers, "get">): Actor {
  const actor = findActor(headers);
  if (!actor) throw new Refusal("Start Nearboard with `nearboard serve`, which checks who may use it.");
  return actor;
}

/** Whose screens to show. Whoever is not a person gets a planner's, and is then held to their own permissions. */
export const toScreenRole = ({ role }: Actor): Role => (role === "presenter" || role === "admin" ? role : "planner");
