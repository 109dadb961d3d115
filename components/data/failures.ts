import { type Failure, isRefusal, Refusal, type RefusalCode } from "@/lib/refusal";

/** The refusal in a failed response. A proxy's own page holds none, so then the status decides. */
export function readRefusal(status: number, body: { error?: Partial<Failure> } | null): Refusal {
  if (status === 401) return new Refusal("You are signed out.", "signed-out");
  const { message, code } = body?.error ?? {};
  if (message && code) return new Refusal(message, code);
  return [502, 503, 504].includes(status)
    ? new Refusal(`Nearboard's server cannot be reached just now (status ${status}).`, "unavailable")
    : new Refusal(`The request failed with status ${status}.`, status === 429 ? "busy" : "internal");
}

/** What is not a refusal never reached the server. */
export function toRefusal(error: unknown): Refusal {
  if (isRefusal(error)) return error;
  return new Refusal("Nearboard's server did not answer. Check that it is still running.", "unavailable");
}

export const isRefusedAs = (error: unknown, ...codes: RefusalCode[]): boolean =>
  !!error && codes.includes(toRefusal(error).code);
