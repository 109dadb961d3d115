import { z } from "zod";
import { tileBlockSchema } from "@/lib/map-data";
import { planSourceSchema } from "@/lib/plan";
import { jsonRoute } from "@/server/http/reply";
import { planLayer } from "@/server/map/plan-layer";
import { planOf } from "@/server/plan/saved-plans";

export const POST = jsonRoute(
  z.object({ source: planSourceSchema, block: tileBlockSchema }),
  async ({ source, block }, signal) => planLayer((await planOf(source, signal)).plan, block),
);
