import { pagedQuestionSchema } from "@/lib/coverage";
import { uncoveredPage } from "@/server/coverage/uncovered-places";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(pagedQuestionSchema, async ({ question, offset }, signal) =>
  uncoveredPage(await resolveScope(question, signal), offset),
);
