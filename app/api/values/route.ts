import { valuesRequestSchema } from "@/lib/filter";
import { questionSchema } from "@/lib/search-request";
import { jsonRoute } from "@/server/http/reply";
import { matchValues } from "@/server/search/match-values";

export const POST = jsonRoute(valuesRequestSchema.extend({ of: questionSchema }), ({ of, ...wanted }, signal) =>
  matchValues(of, wanted, signal),
);
