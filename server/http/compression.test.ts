import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startApp } from "@/test-support/command";
import { importContent } from "@/test-support/fixtures";

const exportLink = (format, source) => `/api/export?${new URLSearchParams({ format, source: JSON.stringify(source) })}`;

const TOKEN = "a token for the test";
const SEARCH = { billboards: ["squeezed"], places: "squeezed", radiusM: 1000 };
const PROXIED = { "x-forwarded-for": "203.0.113.7" };
const DECODE = { gzip: gunzipSync, br: brotliDecompressSync };

let app;
beforeAll(async () => {
  const rows = Array.from({ length: 200 }, (_, index) => `board-${index},${40.71 + index / 1e5},-74`);
  await importContent("billboards", "squeezed", ["id,lat,lon", ...rows].join("\n"));
  await importContent("places", "squeezed", "lat,lon\n40.71,-74.001");
  app = await startApp({ NEARBOARD_TOKEN: TOKEN });
});
afterAll(() => app.stop());

/** Unlike `fetch`, this leaves the path and the body as they are. */
async function ask(path, headers = {}, body = undefined) {
  const [response] = await once(
    request(app.url, { path, headers, method: body ? "POST" : "GET" }).end(body),
    "response",
  );
  const sent = await buffer(response);
  const encoding = response.headers["content-encoding"];
  return {
    status: response.statusCode,
    headers: response.headers,
    encoding,
    sent,
    content: DECODE[encoding]?.(sent) ?? sent,
  };
}

function rankAction() {
  const { node } = JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8"));
  return Object.keys(node).find((id) => JSON.stringify(node[id]).includes("rank-billboards"));
}

describe.each([
  { kind: "a page", path: "/", holds: "<title>Nearboard" },
  { kind: "a page's React payload", path: "/?_rsc", headers: () => ({ rsc: "1" }), holds: "SearchScreen" },
  {
    kind: "a server action",
    path: "/",
    headers: () => ({ "next-action": rankAction() }),
    body: JSON.stringify([SEARCH]),
    holds: "board-1",
  },
  { kind: "the API's JSON", path: "/api/v1/openapi.json", holds: '"openapi"' },
  { kind: "a CSV download", path: exportLink("csv", { search: SEARCH }), holds: "board-199" },
  { kind: "a GeoJSON download", path: exportLink("geojson", { search: SEARCH }), holds: "board-199" },
])("$kind", ({ path, headers = () => ({}), body, holds }) => {
  const askWith = (more) => ask(path, { authorization: `Bearer ${TOKEN}`, ...headers(), ...more }, body);

  test.each(["gzip", "br"])("reaches a proxy's caller in %s", async (encoding) => {
    const answer = await askWith({ ...PROXIED, "accept-encoding": encoding });
    expect([answer.status, answer.encoding]).toEqual([200, encoding]);
    expect(answer.headers.vary).toMatch(/accept-encoding/i);
    expect(String(answer.content)).toContain(holds);
    expect(answer.sent.length).toBeLessThan(answer.content.length / 2);
  });

  test("is plain on loopback, and for a caller that accepts no encoding", async () => {
    for (const more of [{ "accept-encoding": "gzip" }, PROXIED, { ...PROXIED, "accept-encoding": "gzip;q=0" }]) {
      const answer = await askWith(more);
      expect(answer.encoding).toBeUndefined();
      expect(String(answer.content)).toContain(holds);
    }
  });
});

test("a workbook, which is a zip file, is not compressed again", async () => {
  const headers = { ...PROXIED, authorization: `Bearer ${TOKEN}`, "accept-encoding": "gzip" };
  expect(await ask(exportLink("xlsx", { search: SEARCH }), headers)).toMatchObject({
    status: 200,
    encoding: undefined,
  });
});

/** The largest built file of a kind, as its address and its path. */
function built(extension) {
  const [name] = readdirSync(".next/static", { recursive: true })
    .filter((each) => each.endsWith(extension))
    .sort((a, b) => readFileSync(`.next/static/${b}`).length - readFileSync(`.next/static/${a}`).length);
  return [`/_next/static/${name}`, `.next/static/${name}`];
}

test.each([
  [...built(".js"), /javascript/, /immutable/],
  [...built(".mjs"), /javascript/, /immutable/],
  [...built(".css"), /^text\/css/, /immutable/],
  ["/basemap/cities.json", "public/basemap/cities.json", /^application\/json/, /max-age=3600$/],
  ["/basemap/6/18/24.mvt", "public/basemap/6/18/24.mvt", /vector-tile/, /max-age=3600$/],
])("%s is sent as the build compressed it, with no sign-in", async (address, path, type, caching) => {
  for (const [accepted, suffix] of [
    ["gzip, deflate, br, zstd", ".br"],
    ["gzip, deflate", ".gz"],
    ["br;q=0.5, gzip", ".gz"],
    ["br;q=0, gzip;q=0", ""],
    ["", ""],
  ]) {
    const asked = { ...PROXIED, "accept-encoding": accepted };
    const { sent, content, headers } = await ask(`${address}?v=1`, asked);
    expect(sent.equals(readFileSync(path + suffix)), accepted).toBe(true);
    expect(content.equals(readFileSync(path)), accepted).toBe(true);
    expect(headers).toMatchObject({
      "content-type": expect.stringMatching(type),
      "cache-control": expect.stringMatching(caching),
      vary: "Accept-Encoding",
      "x-content-type-options": "nosniff",
    });
    expect((await ask(address, { ...asked, "if-none-match": headers.etag })).status).toBe(304);
  }
});

test("a static file with no compressed copy is sent as it is", async () => {
  const [address, path] = built(".woff2");
  const { sent, encoding, headers } = await ask(address, { "accept-encoding": "br" });
  expect([sent.equals(readFileSync(path)), encoding, headers["content-type"]]).toEqual([true, undefined, "font/woff2"]);
});

test("only files inside the static folders are sent, and only past the gate", async () => {
  const signedIn = { authorization: `Bearer ${TOKEN}`, "accept-encoding": "br" };
  for (const [path, status] of [
    ["/basemap/9/0/0.mvt", 404],
    ["/basemap/5", 404],
    ["/basemap/", 404],
    ["/basemap/.source-hash", 404],
    ["/basemap/%", 400],
    ["/basemap/../../package.json", 403],
    ["/_next/static/%2e%2e/BUILD_ID", 403],
  ]) {
    const answer = await ask(path, signedIn);
    expect([answer.status, answer.headers["cache-control"]], path).toEqual([status, undefined]);
  }
  expect((await ask("/basemap/5/../../../package.json")).headers.location).toMatch(/^\/sign-in/);
  expect((await ask("/basemap/cities.json", { host: "example.com" })).status).toBe(403);
});
