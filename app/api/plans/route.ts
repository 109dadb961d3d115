import { reply } from "@/server/http/reply";
import { listPlans } from "@/server/plan/saved-plans";

export function GET(request: Request): Promise<Response> {
  return reply(request, listPlans);
}
