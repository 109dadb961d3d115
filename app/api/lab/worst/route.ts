import { questionSchema } from "@/lib/search-request";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/scope";
import { worstCases } from "@/server/lab/worst-cases";

export const POST = jsonRoute(questionSchema, async (question, signal) => worstCases(await resolveScope(question, signal)));
