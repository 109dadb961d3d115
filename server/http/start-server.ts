import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Refusal } from "@/lib/refusal";
import { markActor } from "../auth/actor";
import type { AuthSettings } from "../auth/auth-settings";
import { foreignHeader } from "../auth/foreign-header";
import { createGate } from "../auth/gate";
import { securityHeaders } from "../auth/security-headers";
import { disableNextTelemetry } from "../config";
import { packagePath } from "../folders";
import { log } from "../log";
import { answerProbe } from "./answer-probe";
import { compressResponse, isRemote } from "./compress-response";
import { withRequestSignal } from "./request-signal";
import { sendStaticFile } from "./send-static-file";

export interface ServerOptions {
  port: number;
  host: string;
  dev?: boolean;
}

/** How long requests under way may take to finish at shutdown. */
const DRAIN_MS = 5000;
/** Longer than proxies keep an idle connection (Google's: 600 s), or one would reuse it just as it closes, and answer 502. */
const KEEP_ALIVE_MS = 620_000;

/** Runs Next inside a server of our own, so that one gate stands before every page, action and route. */
export async function startServer(
  { port, host, dev = false }: ServerOptions,
  access: AuthSettings,
): Promise<{ url: string; close(): Promise<void> }> {
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new Refusal("The port must be a whole number from 0 to 65535.");
  disableNextTelemetry();
  const { default: next } = await import("next");
  // An upload of several gigabytes outlasts the default limit on a request's time, and a URL can hold thousands of ids.
  const server = createServer({ requestTimeout: 0, maxHeaderSize: 2 ** 22, keepAliveTimeout: KEEP_ALIVE_MS });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE"
      ? new Refusal(`Port ${port} is taken. Choose another with --port or PORT.`)
      : error;
  });
  const address = server.address() as AddressInfo;
  const app = next({ dev, dir: packagePath(), hostname: host, port: address.port, httpServer: server });
  const ready = app.prepare();
  const [gate, headers] = [createGate(access), securityHeaders(access, dev)];

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(headers);
    // A load balancer's probe names this machine as it likes, and learns nothing.
    if (await answerProbe(request, response, ready)) return;
    const objection = foreignHeader(request.headers, access);
    if (objection) return void response.writeHead(403, { "content-type": "text/plain" }).end(objection);
    const actor = await gate(request, response);
    if (!actor) return;
    markActor(request, actor);
    if (sendStaticFile(request, response, dev)) return;
    // On loopback, compressing only takes time from the queries.
    if (isRemote(request, access)) compressResponse(request, response);
    // Next compares an action's Origin with this, and a proxy may have rewritten Host.
    request.headers["x-forwarded-host"] = request.headers.origin
      ? new URL(request.headers.origin).host
      : request.headers.host;
    await ready;
    await withRequestSignal(response, () => app.getRequestHandler()(request, response));
  }

  const underWay = new Set<Promise<unknown>>();
  server.on("request", (request, response) => {
    const began = performance.now();
    const path = request.url?.split("?")[0]?.replace(/^\/link\/.*/, "/link/…");
    const closed = new Promise((resolve) => response.on("close", resolve)).then(() => {
      underWay.delete(closed);
      log("request", {
        method: request.method,
        path,
        status: response.statusCode,
        ms: Math.round(performance.now() - began),
      });
    });
    underWay.add(closed);
    answer(request, response).catch(() => response.destroy());
  });
  await ready;

  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${address.port}`,
    async close() {
      server.close();
      await Promise.race([Promise.all(underWay), once(AbortSignal.timeout(DRAIN_MS), "abort")]);
      server.closeAllConnections();
      await app.close();
    },
  };
}
