import type { z } from "zod";
import { type Failure, failureOfRefusal, isRefusal, type Outcome, Refusal, STATUS_OF } from "@/lib/refusal";
import { validate } from "@/lib/validate";
import { requireGate } from "../auth/gate-flag";

/** Holds a plan with the most ids at their longest. */
const MAX_JSON_MB = 32;
/** For routes that need no sign-in. */
export const OPEN_ROUTE_MB = 1;

/** Only a refusal's message is shown. Anything else is logged, unless the caller has left. */
export function failureOf(error: unknown, signal?: AbortSignal): Failure {
  if (isRefusal(error)) return failureOfRefusal(error);
  if (!signal?.aborted) console.error(error);
  return { message: "Something went wrong on the server. Its log has the details.", code: "unavailable" };
}

export async function outcomeOf<Value>(work: () => Promise<Value>, signal?: AbortSignal): Promise<Outcome<Value>> {
  try {
    requireGate();
    return { value: await work() };
  } catch (error) {
    return { failure: failureOf(error, signal) };
  }
}

/** Replies with the value as JSON, or with `{ error: { message, code } }`. */
export async function reply(request: Request, work: () => Promise<unknown>): Promise<Response> {
  const outcome = await outcomeOf(work, request.signal);
  if ("failure" in outcome)
    return Response.json({ error: outcome.failure }, { status: STATUS_OF[outcome.failure.code] });
  return outcome.value instanceof Response ? outcome.value : Response.json(outcome.value);
}

/** A route handler for a validated JSON body. The signal aborts when the caller leaves. */
export function jsonRoute<Schema extends z.ZodType>(
  schema: Schema,
  work: (input: z.output<Schema>, signal: AbortSignal) => Promise<unknown>,
  maxMb = MAX_JSON_MB,
): (request: Request) => Promise<Response> {
  return (request) =>
    reply(request, async () => work(validate(schema, await readJson(request, maxMb)), request.signal));
}

export async function readJson(request: Request, maxMb = MAX_JSON_MB): Promise<unknown> {
  if (!(Number(request.headers.get("content-length") ?? Number.NaN) <= maxMb * 2 ** 20)) {
    throw new Refusal(`The request needs a Content-Length of at most ${maxMb} MB.`);
  }
  return request.json().catch(() => {
    throw new Refusal("The request's body is not JSON.");
  });
}
