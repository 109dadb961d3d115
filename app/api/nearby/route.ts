import { nearbyRequestSchema } from "@/lib/nearby";
import { jsonRoute } from "@/server/http/reply";
import { nearby } from "@/server/nearby/nearby";

export const POST = jsonRoute(nearbyRequestSchema, nearby);
