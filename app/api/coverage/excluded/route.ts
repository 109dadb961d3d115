import { pagedQuestionSchema } from "@/lib/coverage";
import { excludedPage } from "@/server/coverage/excluded-billboards";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(pagedQuestionSchema, async ({ question, offset }, signal) =>
  excludedPage(await resolveScope(question, signal), offset),
);
