import { CONTRACTS } from "@/lib/contracts";
import { type Failure, Refusal } from "@/lib/refusal";
import type { Result } from "../operations/handler";
import { runOperation } from "../operations/run-operation";

export type ToolName = "search" | "coverage" | "plan" | "nearby" | "brands" | "datasets";

export type CallApi = <Name extends ToolName>(name: Name, input: object, signal: AbortSignal) => Promise<Result<Name>>;

/** Runs calls in this process, on the same data as the other commands. */
export function callHere(origin: string): CallApi {
  return (name, input, signal) => runOperation(name, input, { actor: { role: "reader" }, origin, signal });
}

/** Sends calls to a team's server. */
export function callServer(origin: string, token: string | undefined): CallApi {
  return async (name, input, signal) => {
    const { method, path, takes } = CONTRACTS[name].route;
    const query = takes === "json" ? "" : `?${new URLSearchParams(input as Record<string, string>)}`;
    const response = await fetch(`${origin}/api${path}${query}`, {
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
