import { questionSchema } from "@/lib/search-request";
import { jsonRoute } from "@/server/http/reply";
import { ringGrid } from "@/server/lab/ring-grid";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(questionSchema, async (question, signal) =>
  ringGrid(await resolveScope(question, signal)),
);
