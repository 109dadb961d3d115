import { valuesRequestSchema } from "@/lib/filter";
import { nearbyRequestSchema } from "@/lib/nearby";
import { jsonRoute } from "@/server/http/reply";
import { nearbyValues } from "@/server/nearby/nearby";

export const POST = jsonRoute(valuesRequestSchema.extend({ of: nearbyRequestSchema }), ({ of, ...wanted }, signal) =>
  nearbyValues(of, wanted, signal),
);
