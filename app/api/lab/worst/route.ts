import { questionSchema } from "@/lib/search-request";
import { jsonRoute } from "@/server/http/reply";
import { worstCases } from "@/server/lab/worst-cases";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(questionSchema, async (question, signal) =>
  worstCases(await resolveScope(question, signal)),
);
