import { questionSchema } from "@/lib/search-request";
import { jsonRoute } from "@/server/http/reply";
import { funnelOf } from "@/server/lab/funnel";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(questionSchema, async (question, signal) =>
  funnelOf(await resolveScope(question, signal)),
);
