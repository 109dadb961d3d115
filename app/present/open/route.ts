import { STATUS_OF } from "@/lib/refusal";
import { outcomeOf } from "@/server/http/reply";
import { presentAddress } from "@/server/present/presentations";

/** A page would redirect only once the browser had shown its address. */
export async function GET(request: Request): Promise<Response> {
  const outcome = await outcomeOf(() => presentAddress(new URL(request.url).searchParams));
  return "failure" in outcome
    ? new Response(outcome.failure.message, { status: STATUS_OF[outcome.failure.code] })
    : new Response(null, { status: 303, headers: { location: outcome.value } });
}
