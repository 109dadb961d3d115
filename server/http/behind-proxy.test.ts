import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startApp } from "@/test-support/command";
import { importContent } from "@/test-support/fixtures";

const [PASSWORD, ORIGIN] = ["correct horse battery", "https://boards.example"];
let app;
beforeAll(async () => {
  await importContent("places", "proxied", "lat,lon\n40.71,-74.001");
  app = await startApp({
    NEARBOARD_PASSWORD: PASSWORD,
    NEARBOARD_PUBLIC_URL: ORIGIN,
    NEARBOARD_PROXIES: "192.0.2.0/24",
  });
});
afterAll(() => app.stop());

/** `fetch` cannot set `Host`. */
const send = (path, headers, body) =>
  new Promise((resolve) =>
    request(app.url + path, { method: body ? "POST" : "GET", headers }, (response) => resolve(response.resume())).end(
      body,
    ),
  );

test.each([
  ["/api/health", { host: "10.0.3.7:3000" }, 200],
  ["/api/ready", { host: "app" }, 200],
  ["/sign-in", { host: "10.0.3.7:3000" }, 403],
  ["/sign-in", { host: "boards.example:443", origin: ORIGIN }, 200],
  ["/sign-in", { host: "Boards.Example" }, 200],
  ["/sign-in", { host: "boards.example.example.org:443" }, 403],
  ["/sign-in", { host: "boards.example", origin: "http://boards.example" }, 403],
])("%s with %j answers %i", async (path, headers, status) => {
  expect((await send(path, headers)).statusCode).toBe(status);
});

test("an idle connection outlasts a proxy's, and other sites are told the origin", async () => {
  const { headers } = await send("/sign-in", { connection: "keep-alive" });
  expect(Number(/timeout=(\d+)/.exec(headers["keep-alive"])[1])).toBeGreaterThan(600);
  expect(headers["referrer-policy"]).toBe("strict-origin-when-cross-origin");
});

async function guess(forwarded, password = "wrong") {
  const { headers } = await send("/sign-in", { "x-forwarded-for": forwarded }, `password=${password}`);
  return /failed=(\w+)/.exec(headers.location)?.[1] ?? "right";
}

test.each([
  ["a private proxy", "10.0.0.1"],
  ["a named proxy", "192.0.2.1"],
  ["both", "192.0.2.1, 10.0.0.2"],
])("behind %s as well, ten wrong guesses stop only the guesser", async (_name, hops) => {
  // What the guesser claims before their own address, and the port that a balancer adds to it, change nothing.
  for (let count = 0; count < 10; count++)
    expect(await guess(`203.0.113.${count}, 198.51.100.1:${4000 + count}, ${hops}`)).toBe("wrong");
  expect([await guess(`198.51.100.1, ${hops}`, PASSWORD), await guess(`198.51.100.2, ${hops}`, PASSWORD)]).toEqual([
    "limited",
    "right",
  ]);
});

test.each([
  ["198.51.100.9", 10],
  ["10.0.0.9", 100],
])("a guesser at %s who forges the header gets %i guesses", async (address, allowed) => {
  const verdicts = [];
  for (let count = 0; count < 110; count++) verdicts.push(await guess(`203.0.113.${count}, ${address}`));
  expect(verdicts.filter((verdict) => verdict === "wrong")).toHaveLength(allowed);
});
