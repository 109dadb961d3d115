import { savePlanSchema } from "@/lib/plan";
import { jsonRoute, reply } from "@/server/http/reply";
import { listPlans, savePlan } from "@/server/plan/saved-plans";

export function GET(request: Request): Promise<Response> {
  return reply(request, listPlans);
}

/** Not an action: React refuses one whose arguments hold a million characters, as a plan's ids can. */
export const POST = jsonRoute(savePlanSchema, savePlan);
