import { planRefSchema } from "@/lib/plan";
import { jsonRoute } from "@/server/http/reply";
import { planChanges } from "@/server/plan/plan-changes";

export const POST = jsonRoute(planRefSchema, planChanges);
