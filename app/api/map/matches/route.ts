import { mapRequestSchema } from "@/lib/map-data";
import { jsonRoute } from "@/server/http/reply";
import { matchLayer } from "@/server/map/billboard-layer";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(mapRequestSchema, async ({ question, block }, signal) =>
  matchLayer(await resolveScope(question, signal), block),
);
