import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Refusal } from "@/lib/refusal";
import { processWide } from "../process-wide";

/** `team` has signed in or needs no sign-in, and `stranger` has not. `host` runs a command on the machine itself. */
export type Actor = "team" | "stranger" | "host";
export type WebActor = Exclude<Actor, "host">;

const HEADER = "x-nearboard-actor";

/** Random, so that a request that has not come through the gate, as under `next start`, cannot name an actor. */
const marks = processWide<Record<WebActor, string>>("actor marks", () => ({
  team: randomUUID(),
  stranger: randomUUID(),
}));

/** How the gate tells pages, the action and the API who is calling. It replaces whatever the caller sent. */
export function markActor(request: IncomingMessage, actor: WebActor): void {
  request.headers[HEADER] = marks[actor];
}

export function readActor(headers: Pick<Headers, "get">): WebActor {
  const mark = headers.get(HEADER);
  if (mark === marks.team) return "team";
  if (mark === marks.stranger) return "stranger";
  throw new Refusal("Start Nearboard with `nearboard serve`, which checks who may use it.");
}
