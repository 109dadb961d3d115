import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { pipeToNodeResponse } from "next/dist/server/pipe-readable";
import { describe, expect, onTestFinished, test } from "vitest";
import { compressResponse, isRemote } from "./compress-response";
import { fileResponse } from "./download";

test.each([
  ["127.0.0.1", {}, false],
  ["::1", {}, false],
  ["::ffff:127.0.0.1", {}, false],
  ["192.0.2.4", {}, true],
  ["::ffff:192.0.2.4", {}, true],
  ["127.0.0.1", { "x-forwarded-for": "192.0.2.4" }, true],
  ["127.0.0.1", { forwarded: "for=192.0.2.4" }, true],
])("a caller from %s with headers %j is remote: %s", (remoteAddress, headers, expected) => {
  expect(isRemote({ socket: { remoteAddress }, headers }, {})).toBe(expected);
});

test("with a public address, a proxy that adds no header counts as remote", () => {
  const request = { socket: { remoteAddress: "127.0.0.1" }, headers: {} };
  expect(isRemote(request, { publicUrl: new URL("https://boards.example.com") })).toBe(true);
});

/** Serves chunks as a compressed download, through the code by which Next sends a route's response. */
async function serve(chunks, through = new TransformStream()) {
  const server = createServer((request, response) => {
    compressResponse(request, response);
    const file = fileResponse({ name: "rows.csv", type: "text/csv", chunks });
    response.setHeaders(file.headers);
    pipeToNodeResponse(file.body.pipeThrough(through), response).catch(() => undefined);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describe.each(["gzip", "br"])("a download in %s", (encoding) => {
  const headers = { "accept-encoding": encoding };

  test("sends each chunk as it comes, and is seen to fail if it breaks part-way", async () => {
    const breaker = new EventTarget();
    async function* chunks() {
      const broken = once(breaker, "break");
      yield Buffer.from("first row\n");
      await broken;
      throw new Error("The engine has gone.");
    }
    const response = await fetch(await serve(chunks()), { headers });
    expect(response.headers.get("content-encoding")).toBe(encoding);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    expect((await reader.read()).value).toBe("first row\n");
    breaker.dispatchEvent(new Event("break"));
    await expect(reader.read()).rejects.toThrow("terminated");
  });

  test("waits for a reader that pauses, and goes on with it", async () => {
    const total = 1000 * 65_536;
    async function* chunks() {
      for (let made = 0; made < total; made += 65_536) yield randomBytes(65_536);
    }
    // The source is read ahead to disk. What matters is how much is taken from there into memory.
    let taken = 0;
    const counter = new TransformStream({
      transform(chunk, controller) {
        taken += chunk.length;
        controller.enqueue(chunk);
      },
    });
    const [response] = await once(get(await serve(chunks(), counter), { headers }), "response");
    for (let before = -1; taken !== before; await sleep(500)) before = taken;
    expect(taken).toBeLessThan(total / 2);
    await once(response.resume(), "end");
    expect(taken).toBe(total);
  });
});
