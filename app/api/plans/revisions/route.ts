import { z } from "zod";
import { jsonRoute } from "@/server/http/reply";
import { listRevisions } from "@/server/plan/saved-plans";

export const POST = jsonRoute(z.object({ id: z.uuid("This address names no saved plan.") }), ({ id }) =>
  listRevisions(id),
);
