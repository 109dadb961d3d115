import type { z } from "zod";
import { type Failure, Refusal } from "@/lib/refusal";
import type { Operation } from "../api/operation";
import { API_ROOT } from "../api/operations";

export type CallApi = <Shape extends z.ZodObject>(
  operation: Operation<z.ZodObject, Shape>,
  input: object,
  signal: AbortSignal,
) => Promise<z.output<Shape>>;

/** Runs calls in this process, on the same data as the other commands. */
export function callHere(origin: string): CallApi {
  return (operation, input, signal) => operation.run(input, { origin, signal }) as never;
}

/** Sends calls to a team's server. */
export function callServer(origin: string, token: string | undefined): CallApi {
  return async ({ method, path, takes }, input, signal) => {
    const query = takes === "json" ? "" : `?${new URLSearchParams(input as Record<string, string>)}`;
    const response = await fetch(origin + API_ROOT + path + query, {
      method,
      signal,
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: takes === "json" ? JSON.stringify(input) : undefined,
    }).catch(() => {
      throw new Refusal(`Nearboard does not answer at ${origin}.`, "unavailable");
    });
    const body = await response.json().catch(() => undefined);
    if (response.ok && body) return body;
    const failure: Failure | undefined = body?.error;
    throw new Refusal(
      failure?.message ?? `${origin} answered with status ${response.status}, and not as Nearboard's API does.`,
      failure?.code,
    );
  };
}
