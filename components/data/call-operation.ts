import { CONTRACTS, type Input, type OperationName, type Output } from "@/lib/contracts";
import type { Route } from "@/lib/contracts/contract";
import { readRefusal } from "./failures";

/** The operations that have a route. */
export type Routed = {
  [Name in OperationName]: (typeof CONTRACTS)[Name] extends { route: Route } ? Name : never;
}[OperationName];

/** Those of them that answer with JSON. */
export type JsonOperation = { [Name in Routed]: [Output<Name>] extends [never] ? never : Name }[Routed];

export interface CallOptions {
  signal?: AbortSignal;
  /** A change that is sent again with the same key and input takes effect once. */
  idempotencyKey?: string;
}

/** An operation's address, which holds the input unless that goes in a JSON body. */
export function operationUrl<Name extends Routed>(name: Name, input: Input<Name>): string {
  const { path, takes }: Route = CONTRACTS[name].route;
  const pairs = (takes === "json" ? [] : Object.entries(input))
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, typeof value === "object" ? JSON.stringify(value) : String(value)]);
  return pairs.length > 0 ? `/api${path}?${new URLSearchParams(pairs)}` : `/api${path}`;
}

/** Gives the response of an operation that succeeds, and throws a failure as a refusal. */
export async function sendOperation<Name extends Routed>(
  name: Name,
  input: Input<Name>,
  { signal, idempotencyKey }: CallOptions = {},
): Promise<Response> {
  const { method, takes }: Route = CONTRACTS[name].route;
  const response = await fetch(operationUrl(name, input), {
    method,
    signal,
    headers: {
      ...(takes === "json" && { "content-type": "application/json" }),
      ...(idempotencyKey && { "idempotency-key": idempotencyKey }),
    },
    body: takes === "json" ? JSON.stringify(input) : undefined,
  });
  if (!response.ok) throw readRefusal(response.status, await response.json().catch(() => null));
  return response;
}

export async function callOperation<Name extends JsonOperation>(
  name: Name,
  input: Input<Name>,
  options?: CallOptions,
): Promise<Output<Name>> {
  return (await sendOperation(name, input, options)).json();
}
