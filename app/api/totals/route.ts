import { questionSchema } from "@/lib/search-request";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/resolve-scope";
import { totalsOf } from "@/server/search/totals";

export const POST = jsonRoute(questionSchema, async (question, signal) =>
  totalsOf(await resolveScope(question, signal)),
);
