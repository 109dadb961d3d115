import { type Failure, isRefusal, Refusal } from "@/lib/refusal";

/** Calls a route handler, and throws its failure as a refusal. A body makes it a POST. */
export async function fetchJson<Value>(
  path: string,
  body?: object,
  signal?: AbortSignal,
  method = body ? "POST" : "GET",
): Promise<Value> {
  const response = await fetch(path, {
    method,
    signal,
    headers: { "content-type": "application/json" },
    body: body && JSON.stringify(body),
  });
  if (response.ok) return response.json();
  const { error }: { error: Failure } = await response.json();
  throw new Refusal(error.message, error.code);
}

export function messageOf(error: unknown): string {
  return isRefusal(error) ? error.message : "Nearboard's server did not answer. Check that it is still running.";
}
