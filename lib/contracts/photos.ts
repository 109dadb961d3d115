import { z } from "zod";
import { datasetNameSchema } from "../dataset";
import { parseJson } from "../export";
import { planSourceSchema } from "../plan";
import { pointRefSchema } from "../point";
import { questionSchema } from "../search-request";
import type { Contract } from "./contract";

/** The rows of a search, or those of a plan, which outlive their dataset. */
const photoSourceSchema = z.union(
  [z.object({ snapshot: questionSchema.shape.snapshot.unwrap() }), z.object({ plan: planSourceSchema })],
  "A photo's source is {snapshot} or {plan}.",
);

const photoRequestSchema = z.object({
  dataset: datasetNameSchema,
  key: pointRefSchema.shape.key.unwrap(),
  source: z.preprocess(parseJson, photoSourceSchema),
});
export type PhotoRequest = z.infer<typeof photoRequestSchema>;

export const PHOTO_CONTRACTS = {
  /** It names a stored billboard and never an address, so it is no proxy. */
  billboardPhoto: {
    permission: "read",
    route: { method: "GET", path: "/photo", takes: "query" },
    input: photoRequestSchema,
    output: "file",
  },
} satisfies Record<string, Contract>;
