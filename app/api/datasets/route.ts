import { listDatasets } from "@/server/datasets/catalogue";
import { reply } from "@/server/http/reply";

export function GET(request: Request): Promise<Response> {
  return reply(request, listDatasets);
}
