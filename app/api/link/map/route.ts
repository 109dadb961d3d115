import { linkMapRequestSchema } from "@/lib/client-link";
import { jsonRoute, OPEN_ROUTE_MB } from "@/server/http/reply";
import { linkMap } from "@/server/links/link-content";

export const POST = jsonRoute(linkMapRequestSchema, linkMap, OPEN_ROUTE_MB);
