import { z } from "zod";
import { planSourceSchema } from "@/lib/plan";
import { offsetSchema } from "@/lib/search-request";
import { jsonRoute } from "@/server/http/reply";
import { planPage } from "@/server/plan/plan-page";

export const POST = jsonRoute(
  z.object({ source: planSourceSchema, offset: offsetSchema }),
  ({ source, offset }, signal) => planPage(source, offset, signal),
);
