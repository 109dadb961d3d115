import { probeRequestSchema } from "@/lib/map-data";
import { jsonRoute } from "@/server/http/reply";
import { inspect } from "@/server/lab/inspect";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(probeRequestSchema, async ({ question, at }, signal) =>
  inspect(await resolveScope(question, signal), at),
);
