import { STATUS_BY_CODE } from "@/lib/refusal";
import { runForPage } from "@/server/http/run-for-page";

/** A page would redirect only once the browser had shown its address. */
export async function GET(request: Request): Promise<Response> {
  const outcome = await runForPage("presentAddress", { query: new URL(request.url).search });
  return "failure" in outcome
    ? new Response(outcome.failure.message, { status: STATUS_BY_CODE[outcome.failure.code] })
    : new Response(null, { status: 303, headers: { location: outcome.value } });
}
