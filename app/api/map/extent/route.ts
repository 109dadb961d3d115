import { questionSchema } from "@/lib/search-request";
import { jsonRoute } from "@/server/http/reply";
import { extentOf } from "@/server/map/extent-of";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(questionSchema, async (question, signal) =>
  extentOf(await resolveScope(question, signal)),
);
