import type { OperationRoute } from "@/lib/contracts/routes";
import { PUBLIC_ROOT, ROUTES } from "@/lib/contracts/routes";
import { Refusal, STATUS_BY_CODE } from "@/lib/refusal";
import { openApiDocument } from "../api/openapi";
import { requirePermission } from "../auth/permissions";
import type { ExportFile } from "../export/export-file";
import { receiveFile } from "../ingest/uploads";
import { describeFailure } from "../operations/describe-failure";
import { runOperation } from "../operations/run-operation";
import { fileResponse } from "./download";
import { readCaller } from "./read-caller";
import { readInput } from "./read-input";

const OPENAPI_PATH = `${PUBLIC_ROOT}/openapi.json`;

/** Answers every request under `/api` with its operation's output, or with `{ error: { message, code } }`. */
export async function answerCall(request: Request): Promise<Response> {
  try {
    return await dispatch(request);
  } catch (thrown) {
    const error = describeFailure(thrown, request.signal);
    return Response.json({ error }, { status: STATUS_BY_CODE[error.code] });
  }
}

async function dispatch(request: Request): Promise<Response> {
  const caller = readCaller(request.headers);
  const { pathname } = new URL(request.url);
  if (pathname === OPENAPI_PATH && request.method === "GET") {
    requirePermission(caller.actor, "read");
    return Response.json(openApiDocument());
  }
  const route = findRoute(request.method, pathname);
  const result = await runOperation(route.name, await readInput(request, route), {
    ...caller,
    signal: request.signal,
    idempotencyKey: request.headers.get("idempotency-key") ?? undefined,
    receiveFile: route.takes === "file" ? (name) => receiveFile(name, request) : undefined,
  });
  const { output } = route.contract;
  return output === "csv" || output === "file" ? fileResponse(result as ExportFile) : Response.json(result);
}

function findRoute(method: string, path: string): OperationRoute {
  const atPath = ROUTES.filter((route) => route.path === path);
  const found = atPath.find((route) => route.method === method);
  if (found) return found;
  const methods = atPath.map((route) => route.method).join(" or ");
  throw methods
    ? new Refusal(`${path} takes ${methods}, not ${method}.`)
    : new Refusal(`There is no such call. ${OPENAPI_PATH} lists them.`, "not-found");
}
