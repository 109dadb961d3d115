import { reply } from "@/server/http/reply";
import { listLinks } from "@/server/links/client-links";

export function GET(request: Request): Promise<Response> {
  return reply(request, listLinks);
}
