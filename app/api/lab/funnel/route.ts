import { questionSchema } from "@/lib/search-request";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/scope";
import { funnelOf } from "@/server/lab/funnel";

export const POST = jsonRoute(questionSchema, async (question, signal) => funnelOf(await resolveScope(question, signal)));
