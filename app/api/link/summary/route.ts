import { linkTokenSchema } from "@/lib/client-link";
import { jsonRoute } from "@/server/http/reply";
import { linkSummary } from "@/server/links/link-content";

export const POST = jsonRoute(linkTokenSchema, linkSummary);
