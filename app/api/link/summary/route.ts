import { linkTokenSchema } from "@/lib/client-link";
import { jsonRoute, OPEN_ROUTE_MB } from "@/server/http/reply";
import { linkSummary } from "@/server/links/link-content";

export const POST = jsonRoute(linkTokenSchema, linkSummary, OPEN_ROUTE_MB);
