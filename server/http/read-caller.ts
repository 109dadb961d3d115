import { readActor } from "../auth/actor";
import type { Caller } from "../operations/handler";
import { findOrigin } from "./find-origin";

/** Refuses a request that has not come through the gate. */
export function readCaller(headers: Pick<Headers, "get">): Caller {
  return { actor: readActor(headers), origin: findOrigin(headers) };
}
