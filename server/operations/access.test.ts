import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { CONTRACTS } from "@/lib/contracts";
import { ROUTES } from "@/lib/contracts/routes";
import { startApp } from "@/test-support/command";
import { importContent } from "@/test-support/fixtures";
import { startGeocoder } from "@/test-support/geocoder-server";
import { asAdmin, CSV, forbidChanges, HOST, LINK_WRITES, makeInputs, OPEN } from "@/test-support/operation-inputs";
import { startOverture } from "@/test-support/overture-server";
import { paint, startPhotoServer } from "@/test-support/photo-server";
import { serverUrl } from "../clickhouse/server-address";
import { runOperation } from "./run-operation";

const [PASSWORD, TOKEN] = ["correct horse battery", "a-token-for-scripts"];
const TEAM = { authorization: `Bearer ${TOKEN}` };
const FORGED = `mark ${encodeURIComponent('{"role":"admin"}')}`;
const SECRETS = /98,?765|Hushco|"secret"/;
const NAMES = Object.keys(CONTRACTS);
const CLOSED_ROUTES = ROUTES.filter(({ name }) => !OPEN.includes(name));

const asStranger = (name, input) => runOperation(name, input, { actor: { role: "stranger" }, origin: "http://app" });

let [app, photos, overture, geocoder, inputs, token, revokedToken, offToken] = [];

const findRoute = (name) => ROUTES.find((route) => route.name === name);

let callers = 0;
/** Each call comes from an address of its own, so that the limit on guesses is never what refuses it. */
const call = (path, { headers, ...init } = {}, origin = app.url) =>
  fetch(origin + path, {
    redirect: "manual",
    ...init,
    headers: { ...headers, "x-forwarded-for": `caller ${callers++}` },
  });

function send({ method, path, takes }, input, headers = {}, origin = app.url) {
  const body = { json: JSON.stringify(input), file: CSV }[takes];
  return call(takes === "json" ? path : `${path}?${new URLSearchParams(input)}`, { method, headers, body }, origin);
}

const listActions = () =>
  Object.entries(JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8")).node);

function rank(path, headers = {}, origin = app.url) {
  const [[action]] = listActions();
  return call(
    path,
    { method: "POST", headers: { ...headers, "next-action": action }, body: JSON.stringify([inputs.rank]) },
    origin,
  );
}

/** Every way in which someone with no sign-in, but with a client's link, might present themselves. */
const listAttempts = () => [
  { headers: {} },
  { headers: { authorization: `Bearer ${token}` } },
  { headers: { cookie: `nearboard=${token}` } },
  { headers: { referer: `${app.url}/link/${token}` }, more: { token } },
  { headers: { "x-nearboard-actor": FORGED } },
];

beforeAll(async () => {
  // A database of its own, in which no other test changes the records.
  process.env.CLICKHOUSE_URL = String(new URL("/nearboard_access", await serverUrl()));
  await importContent("places", "keeps the demo away", "lat,lon\n1,1");
  photos = await startPhotoServer({ "/b.jpg": await paint(8, 8).jpeg().toBuffer() });
  [overture, geocoder] = [await startOverture(), await startGeocoder()];
  const services = { NEARBOARD_OVERTURE_URL: overture.url, NEARBOARD_GEOCODER_URL: geocoder.url };
  Object.assign(process.env, services);
  app = await startApp({
    ...services,
    NEARBOARD_PRIVATE_PHOTOS: "127.0.0.1",
    NEARBOARD_PASSWORD: PASSWORD,
    NEARBOARD_TOKEN: TOKEN,
    NEARBOARD_PUBLIC_URL: "https://boards.example",
  });
  const callApp = async (name, input) => (await send(findRoute(name), input, TEAM)).json();
  ({ inputs, token, revokedToken, offToken } = await makeInputs(photos, callApp));
});
afterAll(() => app.stop().then(() => Promise.all([photos, overture, geocoder].map((server) => server.close()))));

test("every operation has an input here, and no operation of the host has a route", () => {
  expect(Object.keys(inputs).sort()).toEqual(NAMES.toSorted());
  expect(ROUTES.filter(({ name }) => HOST.includes(name))).toEqual([]);
  expect(new Set(ROUTES.map(({ method, path }) => method + path)).size).toBe(ROUTES.length);
});

test.each(CLOSED_ROUTES)("$method $path is closed to a stranger and to a client link", async (route) => {
  await forbidChanges();
  for (const { headers, more } of listAttempts()) {
    const response = await send(route, { ...inputs[route.name], ...more }, headers);
    expect([response.status, Object.keys(await response.json())], JSON.stringify(headers)).toEqual([401, ["error"]]);
  }
});

test.each(NAMES.filter((name) => !OPEN.includes(name)))("%s refuses a stranger who is past the gate", async (name) => {
  await forbidChanges();
  for (const input of [inputs[name], { ...inputs[name], token }])
    await expect(asStranger(name, input)).rejects.toMatchObject({ code: "signed-out" });
});

test.each(HOST)("%s refuses an admin", async (name) => {
  await forbidChanges();
  await expect(asAdmin(name, inputs[name])).rejects.toThrow("Only a command");
  expect(existsSync(inputs.backup.path)).toBe(false);
});

test.each(ROUTES.filter(({ name }) => OPEN.includes(name)))(
  "$name answers only to a live link's token, and reads at most 1 MB",
  async (route) => {
    const { name } = route;
    await forbidChanges(...(LINK_WRITES.includes(name) ? ["review", "activity"] : []));
    const answer = await send(route, inputs[name]);
    expect([answer.status, await answer.text()]).toEqual([200, expect.not.stringMatching(SECRETS)]);
    const ids = (await asAdmin("links", {})).links.map(({ id }) => id);
    for (const wrong of ["", "mistyped", revokedToken, offToken, TOKEN, ...ids]) {
      const input = { ...inputs[name], token: wrong };
      expect((await send(route, input, { authorization: `Bearer ${token}` })).status, wrong).toBe(404);
      await expect(asStranger(name, input)).rejects.toMatchObject({ code: "not-found" });
    }
    if (route.takes !== "json") return;
    const padded = (bytes) => call(route.path, { method: "POST", body: JSON.stringify(inputs[name]).padEnd(bytes) });
    expect([(await padded(2 ** 20)).status, (await padded(2 ** 20 + 1)).status]).toEqual([200, 400]);
  },
);

test("the ranking is the only action, and is closed at every path", async () => {
  await forbidChanges();
  expect(listActions().map(([, { exportedName }]) => exportedName)).toEqual(["rankBillboards"]);
  for (const path of ["/", "/sign-in", `/link/${token}`, "/api/link/map", "/api/health"]) {
    for (const { headers } of listAttempts()) {
      const response = await rank(path, headers);
      expect(await response.text()).not.toMatch(SECRETS);
      // A POST to /sign-in is taken for a wrong password.
      expect(response.status, path).toBe(path === "/sign-in" ? 303 : 401);
    }
  }
  expect(await (await rank("/", TEAM)).text()).toMatch(SECRETS);
});

test("Present is closed", async () => {
  const opener = `/present/open?${inputs.presentAddress.query}`;
  const address = (await call(opener, { headers: TEAM })).headers.get("location");
  expect(await (await call(address, { headers: TEAM })).text()).toContain("billboards=secret");
  await forbidChanges();
  for (const path of [`${opener}&radius=2km&brand=Acme`, address, "/present"]) {
    for (const { headers } of listAttempts()) {
      const response = await call(path, { headers });
      if (headers.authorization) expect(response.status).toBe(401);
      else expect(response.headers.get("location")).toMatch(/^\/sign-in\?/);
    }
  }
});

test("run round the gate, by `next start`, the app serves nothing", async () => {
  await forbidChanges();
  const next = spawn(process.execPath, ["node_modules/next/dist/bin/next", "start", "-H", "127.0.0.1", "-p", "0"], {
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
  });
  const ended = once(next, "close");
  onTestFinished(() => next.kill("SIGKILL") && ended);
  let output = "";
  next.stdout.on("data", (text) => {
    output += text;
  });
  await expect.poll(() => output).toMatch(/http:\/\/127\.0\.0\.1:\d+[\s\S]*Ready/);
  const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(output);
  const headers = { ...TEAM, "x-nearboard-actor": FORGED };
  const responses = [await rank("/", headers, origin)];
  for (const route of ROUTES) responses.push(await send(route, inputs[route.name], headers, origin));
  for (const path of ["/present", "/present/open?billboards=secret"])
    responses.push(await call(path, { headers }, origin));
  for (const response of responses) expect(await response.text(), response.url).toContain("Start Nearboard with");
});

describe("the very same calls work for the team", () => {
  // Without company sign-in nobody has a role to change.
  test.each(CLOSED_ROUTES.filter(({ name }) => name !== "changeRole"))("$method $path", async (route) => {
    const response = await send(route, inputs[route.name], TEAM);
    const text = await response.text();
    expect(response.status, text).toBe(200);
  });
});
