import { probeRequestSchema } from "@/lib/map-data";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/scope";
import { inspect } from "@/server/lab/inspect";

export const POST = jsonRoute(probeRequestSchema, async ({ question, at }, signal) => inspect(await resolveScope(question, signal), at));
