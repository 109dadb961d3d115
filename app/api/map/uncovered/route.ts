import { mapRequestSchema } from "@/lib/map-data";
import { onlyUncovered } from "@/server/coverage/uncovered-places";
import { jsonRoute } from "@/server/http/reply";
import { placeLayer } from "@/server/map/place-layer";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(mapRequestSchema, async ({ question, block }, signal) =>
  placeLayer(onlyUncovered(await resolveScope(question, signal)), block),
);
