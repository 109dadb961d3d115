import { mapRequestSchema } from "@/lib/map-data";
import { jsonRoute } from "@/server/http/reply";
import { inventoryLayer } from "@/server/map/billboard-layer";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(mapRequestSchema, async ({ question, block }, signal) =>
  inventoryLayer(await resolveScope(question, signal), block),
);
