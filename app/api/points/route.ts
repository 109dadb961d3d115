import { pointRefSchema } from "@/lib/point";
import { readPoint } from "@/server/datasets/edit-point";
import { jsonRoute } from "@/server/http/reply";

export const POST = jsonRoute(pointRefSchema, readPoint);
