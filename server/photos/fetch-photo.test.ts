import { gzipSync } from "node:zlib";
import sharp from "sharp";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { paint, startPhotoServer } from "@/test-support/photo-server";
import { downloadPhoto } from "./download-photo";
import { fetchPhoto } from "./fetch-photo";

// Every address here is that of a server which the test itself has started on loopback.
const JPEG = await paint(40, 30).jpeg().toBuffer();
const UNREACHABLE = "Its server cannot be reached at a public address.";
const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();
const measure = (bytes) => sharp(bytes).metadata();

async function serve(paths, host) {
  const server = await startPhotoServer(paths, host);
  onTestFinished(server.close);
  return server;
}
let served = 0;
/** At a path of its own, since a port can come round again while the cache holds its photo. */
async function fetchServed(answer) {
  const { url } = await serve({ [`/${++served}`]: answer });
  return fetchPhoto(`${url}/${served}`);
}

beforeEach(() => void vi.stubEnv("NEARBOARD_PRIVATE_PHOTOS", "127.0.0.1"));
afterEach(() => void vi.unstubAllEnvs());

test("by default a private address gets no request, however it is written", async () => {
  vi.stubEnv("NEARBOARD_PRIVATE_PHOTOS", "");
  const { port, requests } = await serve({ "/a": JPEG });
  for (const host of ["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])
    await expect(downloadPhoto(`http://${host}:${port}/a`), host).rejects.toThrow(UNREACHABLE);
  const named = await serve({ "/a": JPEG }, "localhost");
  await expect(downloadPhoto(`${named.url}/a`)).rejects.toThrow(UNREACHABLE);
  expect([requests.length, named.requests.length]).toEqual([0, 0]);
});

test("a redirect is held to the same rule, and a refusal reads as a broken connection does", async () => {
  const inner = await serve({ "/a": JPEG }, "127.0.0.2");
  const { url } = await serve({ "/in": redirectTo(`${inner.url}/a`), "/cut": (response) => response.destroy() });
  for (const path of ["/in", "/cut"])
    await expect(downloadPhoto(url + path)).rejects.toHaveProperty("message", UNREACHABLE);
  expect(inner.requests).toHaveLength(0);
  vi.stubEnv("NEARBOARD_PRIVATE_PHOTOS", "127.0.0.1, 127.0.0.2/32");
  expect(await downloadPhoto(`${url}/in`)).toEqual(JPEG);
});

test("redirects are few, and stay on the web", async () => {
  const data = `data:image/jpeg;base64,${JPEG.toString("base64")}`;
  const { url, requests } = await serve({ "/loop": redirectTo("/loop"), "/data": redirectTo(data) });
  await expect(downloadPhoto(`${url}/loop`)).rejects.toThrow("redirects too often");
  expect(requests).toHaveLength(5);
  await expect(downloadPhoto(`${url}/data`)).rejects.toThrow(UNREACHABLE);
});

test("no credentials or cookies are sent, and no proxy is used", async () => {
  const proxy = await serve({});
  for (const name of ["HTTP_PROXY", "http_proxy"]) vi.stubEnv(name, proxy.url);
  const { port, requests } = await serve({
    "/a": (response) => response.writeHead(302, { location: "/b", "set-cookie": "a=b" }).end(),
    "/b": JPEG,
  });
  expect(await downloadPhoto(`http://me:secret@127.0.0.1:${port}/a`)).toEqual(JPEG);
  expect(requests.map(({ headers }) => headers.authorization ?? headers.cookie ?? headers.referer)).toEqual([
    undefined,
    undefined,
  ]);
  expect(proxy.requests).toHaveLength(0);
});

test("the time limit covers a body that never ends", async () => {
  const { url } = await serve({ "/a": (response) => response.write(JPEG) });
  await expect(downloadPhoto(`${url}/a`, 300)).rejects.toThrow("took too long");
});

test("the size limit holds with no Content-Length, and after decompression", async () => {
  const large = Buffer.concat([JPEG, Buffer.alloc(21 * 2 ** 20)]);
  await expect(fetchServed((response) => response.write(large, () => response.end()))).rejects.toThrow("20 MB");
  const packed = (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(large));
  await expect(fetchServed(packed)).rejects.toThrow("20 MB");
});

test.each(["jpeg", "png", "webp", "gif", "avif"])("%s is known by its content, and becomes a JPEG", async (format) => {
  const bytes = await paint(40, 30).toFormat(format).toBuffer();
  const photo = await fetchServed((response) => response.writeHead(200, { "content-type": "text/html" }).end(bytes));
  expect(await measure(photo)).toMatchObject({ format: "jpeg", width: 40, height: 30 });
});

test("anything else is refused, whatever its server calls it", async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  for (const body of [svg, `<!--ftypavif-->${svg}`, "<html>Sign in</html>", await paint(9, 9).tiff().toBuffer()])
    await expect(fetchServed(body)).rejects.toThrow("holds no JPEG");
  await expect(fetchServed(JPEG.subarray(0, 100))).rejects.toThrow("damaged");
});

test("a photo is turned upright and bounded, and one of too many pixels is refused", async () => {
  const sideways = await paint(2800, 1400).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const { width, height, exif } = await measure(await fetchServed(sideways));
  expect([width, height, exif]).toEqual([700, 1400, undefined]);
  const huge = Buffer.from(JPEG);
  const frame = huge.indexOf("ffc0", 0, "hex");
  for (const offset of [5, 7]) huge.writeUInt16BE(9000, frame + offset);
  await expect(fetchServed(huge)).rejects.toThrow("megapixels");
});

test("callers share one request, photos and failures are kept, and a cell's next address is tried", async () => {
  const { url, requests } = await serve({ "/My photo.jpg": JPEG });
  const cell = `${url}/gone.jpg; ${url}/My photo.jpg`;
  const photos = [...(await Promise.all([fetchPhoto(cell), fetchPhoto(cell)])), await fetchPhoto(cell)];
  expect(new Set(photos).size).toBe(1);
  await expect(fetchPhoto(`${url}/gone.jpg`)).rejects.toThrow("no such file");
  expect(requests.map((request) => request.url)).toEqual(["/gone.jpg", "/My%20photo.jpg"]);
});

test("six are fetched at once, and one whose caller has left is never fetched", async () => {
  const held = [];
  const { url, requests } = await serve({ "/held": (response) => held.push(response) });
  const first = Array.from({ length: 6 }, (_, index) => fetchPhoto(`${url}/held?${index}`));
  const leaving = new AbortController();
  const left = fetchPhoto(`${url}/left`, leaving.signal).catch(({ name }) => name);
  await expect.poll(() => held.length).toBe(6);
  leaving.abort();
  for (const response of held) response.end(JPEG);
  await Promise.all(first);
  expect([await left, requests.length]).toEqual(["AbortError", 6]);
});
