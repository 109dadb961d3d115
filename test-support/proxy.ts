import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { serverUrl } from "@/server/clickhouse/server-address";

/**
 * A proxy on loopback before the test server, until the test ends; returns its address. `route` gets each request's
 * text, and returns URL parameters to set on it, or nothing to leave it unanswered.
 */
export async function startProxy(route) {
  const target = await serverUrl();
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const url = new URL(request.url, target.origin);
    const changes = await route({
      text: `${[...url.searchParams.values()].join(" ")} ${body}`,
      params: url.searchParams,
    });
    if (!changes) return;
    for (const [name, value] of Object.entries(changes)) url.searchParams.set(name, value);
    forward(url, { method: request.method, headers: request.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    )
      .on("error", () => response.destroy())
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(new URL(target), { port: server.address().port }).href;
}
