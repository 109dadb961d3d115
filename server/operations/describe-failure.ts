import { type Failure, isRefusal, refusalToFailure } from "@/lib/refusal";

/** Only a refusal's message is shown. Anything else is a fault of ours, and is logged, unless the caller has left. */
export function describeFailure(error: unknown, signal?: AbortSignal): Failure {
  if (isRefusal(error)) return refusalToFailure(error);
  if (signal?.aborted) return { message: "The request was cancelled.", code: "unavailable" };
  console.error(error);
  return { message: "Something went wrong on the server. Its log has the details.", code: "internal" };
}
