import { questionSchema } from "@/lib/search-request";
import { coverageCurve } from "@/server/coverage/coverage-curve";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(questionSchema, async (question, signal) =>
  coverageCurve(await resolveScope(question, signal)),
);
