import { z } from "zod";
import { Refusal } from "@/lib/refusal";
import type { ExportFile } from "../export/export-file";
import { fileResponse } from "../http/download";
import { originOf } from "../http/origin-of";
import { readJson, reply } from "../http/reply";
import { receiveFile } from "../ingest/uploads";
import { openApiDocument } from "./openapi";
import type { Operation } from "./operation";
import { API_ROOT, OPERATIONS } from "./operations";

/** The handler of every route under `/api/v1`. */
export function answerCall(request: Request): Promise<Response> {
  return reply(request, async () => {
    const { pathname, searchParams } = new URL(request.url);
    const path = pathname.slice(API_ROOT.length);
    if (path === "/openapi.json" && request.method === "GET") return openApiDocument();

    const operation = find(request.method, path);
    if (operation.takes === "json" && searchParams.size > 0)
      throw new Refusal("This call takes a JSON body, and no query string.");
    const input = operation.takes === "json" ? await readJson(request) : queryOf(searchParams, operation);
    const answer = await operation.run(input, {
      origin: originOf(request.headers),
      signal: request.signal,
      receiveFile: (name) => receiveFile(name, request),
    });
    return operation.output === "csv" ? fileResponse(answer as ExportFile) : answer;
  });
}

function find(method: string, path: string): Operation {
  const atPath = Object.values<Operation>(OPERATIONS).filter((operation) => operation.path === path);
  const found = atPath.find((operation) => operation.method === method);
  if (found) return found;
  const methods = atPath.map((operation) => operation.method).join(" or ");
  throw methods
    ? new Refusal(`${API_ROOT}${path} takes ${methods}, not ${method}.`)
    : new Refusal(`There is no such call. ${API_ROOT}/openapi.json lists them.`, "not-found");
}

/** A repeated key becomes a list, which the schema refuses unless it takes one. */
function queryOf(params: URLSearchParams, { input }: Operation): Record<string, string | string[]> {
  const takesList = (key: string): boolean => {
    const schema = input.shape[key];
    return schema instanceof z.ZodOptional && schema.unwrap() instanceof z.ZodArray;
  };
  return Object.fromEntries(
    [...params].map(([key, value]) => [
      key,
      takesList(key) || params.getAll(key).length > 1 ? params.getAll(key) : value,
    ]),
  );
}
