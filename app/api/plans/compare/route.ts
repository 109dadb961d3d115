import { z } from "zod";
import { jsonRoute } from "@/server/http/reply";
import { comparePlans } from "@/server/plan/plan-changes";

export const POST = jsonRoute(z.object({ ids: z.tuple([z.uuid(), z.uuid()]) }), ({ ids }) => comparePlans(ids));
