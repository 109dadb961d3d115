import { linkMapRequestSchema } from "@/lib/client-link";
import { jsonRoute } from "@/server/http/reply";
import { linkMap } from "@/server/links/link-content";

export const POST = jsonRoute(linkMapRequestSchema, linkMap);
