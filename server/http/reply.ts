import type { z } from "zod";
import { type Failure, failureOfRefusal, isRefusal, type Outcome, Refusal, STATUS_OF } from "@/lib/refusal";
import { validate } from "@/lib/validate";
import { requireGate } from "../access/gate-flag";

const MAX_JSON_BYTES = 2 ** 20;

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
): (request: Request) => Promise<Response> {
  return (request) => reply(request, async () => work(validate(schema, await readJson(request)), request.signal));
}

export async function readJson(request: Request): Promise<unknown> {
  if (!(Number(request.headers.get("content-length") ?? Number.NaN) <= MAX_JSON_BYTES)) {
    throw new Refusal("The request needs a Content-Length of at most 1 MB.");
  }
  return request.json().catch(() => {
    throw new Refusal("The request's body is not JSON.");
  });
}
