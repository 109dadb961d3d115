import { cellRequestSchema } from "@/lib/lab";
import { jsonRoute } from "@/server/http/reply";
import { cellFacts } from "@/server/lab/cell-facts";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(cellRequestSchema, async ({ question, cell }, signal) =>
  cellFacts(await resolveScope(question, signal), cell),
);
