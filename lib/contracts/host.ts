import { z } from "zod";
import type { Contract } from "./contract";

const file = z.object({ path: z.string() });

export const HOST_CONTRACTS = {
  backup: { permission: "host", input: file, output: z.object({ datasets: z.int() }) },
  restore: { permission: "host", input: file, output: z.object({ datasets: z.int(), links: z.int() }) },
  demo: {
    permission: "host",
    input: z.object({ scale: z.enum(["small", "national"]) }),
    output: z.object({ name: z.string(), synthetic: z.boolean(), billboards: z.int(), places: z.int() }),
  },
  saveExample: { permission: "host", input: z.object({}), output: z.object({}) },
} satisfies Record<string, Contract>;
