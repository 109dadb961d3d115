import { placeGroupsRequestSchema } from "@/lib/place-group";
import { jsonRoute } from "@/server/http/reply";
import { suggestPlaceGroups } from "@/server/search/place-groups";

export const POST = jsonRoute(placeGroupsRequestSchema, suggestPlaceGroups);
