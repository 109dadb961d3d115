import { probeRequestSchema } from "@/lib/map-data";
import { jsonRoute } from "@/server/http/reply";
import { siteAt } from "@/server/map/site-at";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(probeRequestSchema, async ({ question, at }, signal) =>
  siteAt(await resolveScope(question, signal), at),
);
