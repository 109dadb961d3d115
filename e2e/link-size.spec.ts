import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect } from "@playwright/test";
import { CITY_URL, makeLink, settled, test } from "./app";
import { data, expectColours, land, water } from "./map-pixels";

const BUDGET_BYTES = 1_500_000;

/** A reverse proxy that counts every byte it sends, so headers and the requests of workers count too. */
async function countingProxy(target, encoding) {
  const sockets = [];
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, "accept-encoding": encoding, "x-forwarded-for": "203.0.113.7" };
    const forwarded = request(target + incoming.url, { method: incoming.method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  }).on("connection", (socket) => sockets.push(socket));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    bytes: () => sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
    close: () => proxy.close().closeAllConnections(),
  };
}

// The north-east at zoom 6 has the most detail in one view. A browser offers brotli only over HTTPS.
const VISITS = [
  { view: "its places", camera: "", encoding: "gzip", shows: data() },
  { view: "its places", camera: "", encoding: "br", shows: data() },
  { view: "the north-east coast", camera: "?map=6/39.5/-77", encoding: "gzip", shows: {} },
  { view: "the country", camera: "?map=3.5/38.5/-96", encoding: "gzip", shows: {} },
];

for (const { view, camera, encoding, shows } of VISITS) {
  test(`a client link on ${view} needs at most 1.5 MB with ${encoding}`, async ({ page, app, browser }) => {
    const { pathname } = new URL(await makeLink(page, CITY_URL));
    const proxy = await countingProxy(app.url, encoding);
    const client = await browser.newPage({ reducedMotion: "no-preference" });
    try {
      await client.goto(proxy.url + pathname + camera);
      await expectColours(client, { ...shows, ...land(), ...water() });
      const drawn = proxy.bytes();
      await settled(client);
      await client.waitForLoadState("networkidle");
      console.log(`${view}, ${encoding}: ${drawn} bytes when drawn, ${proxy.bytes()} when idle`);
      expect(proxy.bytes()).toBeLessThanOrEqual(BUDGET_BYTES);
    } finally {
      await client.close();
      proxy.close();
    }
  });
}
