import { probeRequestSchema } from "@/lib/map-data";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/scope";
import { compareIndexes } from "@/server/lab/compare-indexes";

export const POST = jsonRoute(probeRequestSchema, async ({ question, at }, signal) => compareIndexes(await resolveScope(question, signal), at));
