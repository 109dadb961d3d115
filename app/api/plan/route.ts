import { z } from "zod";
import { planSourceSchema } from "@/lib/plan";
import { jsonRoute } from "@/server/http/reply";
import { planPage } from "@/server/plan/plan-page";

export const POST = jsonRoute(
  z.object({ source: planSourceSchema, offset: z.int().min(0) }),
  ({ source, offset }, signal) => planPage(source, offset, signal),
);
