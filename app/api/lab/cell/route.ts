import { cellRequestSchema } from "@/lib/lab";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/scope";
import { cellFacts } from "@/server/lab/cell-facts";

export const POST = jsonRoute(cellRequestSchema, async ({ question, cell }, signal) => cellFacts(await resolveScope(question, signal), cell));
