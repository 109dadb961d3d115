import { z } from "zod";
import { clientLinkSchema } from "./client-link";
import { savedPlanSchema } from "./saved-plan";

export const dependentsSchema = z.object({
  plans: z
    .array(savedPlanSchema.pick({ id: true, name: true }))
    .describe("They keep their billboards, places and prices, but cannot be solved again without it."),
  links: z.array(clientLinkSchema).describe("They are deleted with it."),
});
export type Dependents = z.infer<typeof dependentsSchema>;
