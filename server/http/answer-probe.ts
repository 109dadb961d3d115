import type { IncomingMessage, ServerResponse } from "node:http";
import { isReady } from "../clickhouse/is-ready";

/** Answers the health or the readiness check. Both are open to all, so neither says why. False for any other request. */
export async function answerProbe(
  { method = "", url = "" }: IncomingMessage,
  response: ServerResponse,
  started: Promise<unknown>,
): Promise<boolean> {
  const [path] = url.split("?");
  if (!["GET", "HEAD"].includes(method) || (path !== "/api/health" && path !== "/api/ready")) return false;
  await started;
  const status = path === "/api/health" ? "ok" : (await isReady()) ? "ready" : "unavailable";
  response
    .writeHead(status === "unavailable" ? 503 : 200, { "content-type": "application/json" })
    .end(JSON.stringify({ status }));
  return true;
}
