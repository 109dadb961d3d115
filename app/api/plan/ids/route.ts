import { pastedIdsSchema } from "@/lib/plan";
import { jsonRoute } from "@/server/http/reply";
import { idReader } from "@/server/plan/match-ids";
import { resolveScope } from "@/server/search/resolve-scope";

export const POST = jsonRoute(pastedIdsSchema, async ({ question, text }, signal) =>
  (await idReader(await resolveScope(question, signal), [text]))(text),
);
