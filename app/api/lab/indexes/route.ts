import { probeRequestSchema } from "@/lib/map-data";
import { jsonRoute } from "@/server/http/reply";
import { compareIndexes } from "@/server/lab/compare-indexes";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(probeRequestSchema, async ({ question, at }, signal) =>
  compareIndexes(await resolveScope(question, signal), at),
);
