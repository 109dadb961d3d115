import { questionSchema } from "@/lib/search-request";
import { jsonRoute } from "@/server/http/reply";
import { resolveScope } from "@/server/search/scope";
import { ringGrid } from "@/server/lab/ring-grid";

export const POST = jsonRoute(questionSchema, async (question, signal) => ringGrid(await resolveScope(question, signal)));
