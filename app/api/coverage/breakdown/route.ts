import { questionSchema } from "@/lib/search-request";
import { breakdownOf } from "@/server/coverage/breakdown";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(questionSchema, async (question, signal) =>
  breakdownOf(await resolveScope(question, signal)),
);
