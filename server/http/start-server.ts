import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Refusal } from "@/lib/refusal";
import { packagePath } from "../folders";
import { foreignHeader, isLoopback } from "./request-guard";

export interface ServerOptions {
  port: number;
  host: string;
  dev?: boolean;
}

export function checkListenAddress({ port, host }: ServerOptions): void {
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new Refusal("The port must be a whole number from 0 to 65535.");
  if (!isLoopback(host))
    throw new Refusal(
      `--host ${host} is not a loopback address. Nearboard has no sign-in, so it listens only on this machine.`,
    );
}

/** Runs Next inside a server of our own, so that one guard stands before every page, action and route. */
export async function startServer({
  port,
  host,
  dev = false,
}: ServerOptions): Promise<{ url: string; close(): Promise<void> }> {
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  // An upload of several gigabytes outlasts the default limit on a request's time, and a URL can hold thousands of ids.
  const server = createServer({ requestTimeout: 0, maxHeaderSize: 2 ** 20 });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE"
      ? new Refusal(`Port ${port} is taken. Choose another with --port or PORT.`)
      : error;
  });
  const address = server.address() as AddressInfo;

  const { default: next } = await import("next");
  const app = next({ dev, dir: packagePath(), hostname: host, port: address.port, httpServer: server });
  const ready = app.prepare();
  server.on("request", async (request, response) => {
    const objection = foreignHeader(request.headers);
    if (objection) return response.writeHead(403, { "content-type": "text/plain" }).end(objection);
    await ready;
    return app.getRequestHandler()(request, response);
  });
  await ready;

  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${address.port}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await app.close();
    },
  };
}
