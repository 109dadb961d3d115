import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { commandJson, startApp } from "@/test-support/command";
import { importContent, scratchFile, scratchFolder } from "@/test-support/fixtures";
import { startProxy } from "@/test-support/proxy";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { createSessions } from "./sessions";

const [PASSWORD, TOKEN] = ["correct horse battery", "a-token-for-scripts"];
const env = { NEARBOARD_PASSWORD: PASSWORD, NEARBOARD_TOKEN: TOKEN };
let [one, other] = [];
beforeAll(async () => {
  await importContent("places", "signed in", "lat,lon\n40.71,-74.001");
  one = await startApp(env);
  other = await startApp(env);
});
afterAll(() => Promise.all([one.stop(), other.stop()]));

const call = (app, path, headers = {}, init = {}) => fetch(app.url + path, { redirect: "manual", headers, ...init });
const postSignIn = (app, headers = {}) =>
  call(app, "/sign-in", headers, { method: "POST", body: new URLSearchParams({ password: PASSWORD }) });
const signIn = async (app, headers = {}) => ({
  cookie: (await postSignIn(app, headers)).headers.get("set-cookie").split(";")[0],
});
const signOut = (app, headers) => call(app, "/sign-out", headers, { method: "POST" });
const readStatus = async (app, headers) => (await call(app, "/api/v1/datasets", headers)).status;

test("sign-out ends that cookie in every process, and no other cookie", async () => {
  const colleague = await signIn(one);
  // The other process has just read the records, and must not trust them to refuse.
  expect(await readStatus(other, colleague)).toBe(200);
  const mine = await signIn(one);
  expect([await readStatus(other, mine), await readStatus(one, mine)]).toEqual([200, 200]);

  expect((await signOut(one, mine)).headers.get("set-cookie")).toMatch(/^nearboard=; Max-Age=0/);
  expect(await readStatus(one, mine)).toBe(401);
  await expect.poll(() => readStatus(other, mine)).toBe(401);
  expect((await call(other, "/plans", mine)).headers.get("location")).toBe("/sign-in?next=%2Fplans");
  expect([await readStatus(one, colleague), await readStatus(other, colleague)]).toEqual([200, 200]);
});

test("signing in again ends the session that it replaces", async () => {
  const first = await signIn(one);
  const second = await signIn(one, first);
  expect([await readStatus(one, first), await readStatus(one, second)]).toEqual([401, 200]);
});

test("the store holds nothing that works as a cookie", async () => {
  const { cookie } = await signIn(one);
  const rows = await selectFresh(sql`SELECT id, value FROM records WHERE kind = 'session'`);
  expect(rows).not.toEqual([]);
  expect(JSON.stringify(rows)).not.toContain(cookie.split("=")[1]);
  for (const { id } of rows) expect(await readStatus(one, { cookie: `nearboard=${id}` })).toBe(401);
});

test("a session outlives a restart, and ends with a change of either secret or after 14 days", async () => {
  const token = await createSessions({ secrets: [PASSWORD, TOKEN] }).start();
  const isLive = async (...secrets) => !!(await createSessions({ secrets }).find(token));
  expect([
    await isLive(PASSWORD, TOKEN),
    await isLive("a new password", TOKEN),
    await isLive(PASSWORD, "a new token"),
  ]).toEqual([true, false, false]);
  const began = Date.now();
  onTestFinished(() => void vi.useRealTimers());
  vi.useFakeTimers({ toFake: ["Date"], now: began + 13.9 * 86_400_000 });
  expect(await isLive(PASSWORD, TOKEN)).toBe(true);
  vi.setSystemTime(began + 14.1 * 86_400_000);
  expect(await isLive(PASSWORD, TOKEN)).toBe(false);
});

test.each([
  ["/api/v1/datasets", {}, "invalid"],
  ["/api/v1/datasets", { authorization: "Bearer wrong", "sec-fetch-site": "same-origin" }, "invalid"],
  ["/api/v1/datasets", { "sec-fetch-site": "same-origin" }, "signed-out"],
  ["/api/v1/datasets", { referer: "http://office-pc:3000/plans" }, "signed-out"],
  ["/api/v1/datasets", { cookie: "nearboard=ended" }, "signed-out"],
  ["/api/export", {}, "signed-out"],
])("%s with %j is refused as %s", async (path, headers, code) => {
  const response = await call(one, path, headers);
  const message = expect.stringContaining(code === "invalid" ? "Bearer" : "You are signed out.");
  expect([response.status, await response.json()]).toEqual([401, { error: { code, message } }]);
});

test("while ClickHouse is stalled nobody is signed out, and files and health are served", async () => {
  let stall;
  const app = await startApp({ ...env, CLICKHOUSE_URL: await startProxy(async () => (await stall?.promise) ?? {}) });
  onTestFinished(() => app.stop());
  const cookie = await signIn(app);
  stall = {};
  stall.promise = new Promise((resolve) => Object.assign(stall, { end: resolve }));
  try {
    // For a second it goes by the records that it has.
    await expect.poll(async () => (await call(app, "/plans", cookie)).status, { timeout: 60_000 }).toBe(503);
    for (const path of ["/api/health", "/icon.svg", "/sign-in"])
      expect((await call(app, path, cookie)).status, path).toBe(200);
    const responses = await Promise.all([call(app, "/api/v1/datasets", cookie), postSignIn(app), signOut(app, cookie)]);
    for (const response of responses) {
      expect([response.status, response.headers.get("set-cookie")]).toEqual([503, null]);
      expect(await response.text()).toContain("ClickHouse, which keeps the sign-ins, does not answer.");
    }
  } finally {
    stall.end();
  }
  expect(await readStatus(app, cookie)).toBe(200);
});

test("on a disk with no byte free, someone can still sign in", async ({ skip }) => {
  const disk = scratchFolder();
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=120m", "tmpfs", disk]).status !== 0)
    skip("this user cannot mount a small disk");
  onTestFinished(() => void spawnSync("umount", ["--lazy", disk]));
  await commandJson(["import", "places", scratchFile("lat,lon\n40.71,-74"), "--name", "one"], { NEARBOARD_DATA: disk });
  const app = await startApp({ ...env, NEARBOARD_DATA: disk });
  onTestFinished(() => app.stop());
  // This stops only once the disk is full.
  expect(() => appendFileSync(`${disk}/filler`, Buffer.alloc(120 * 2 ** 20))).toThrow("ENOSPC");
  expect(await readStatus(app, await signIn(app))).toBe(200);
});
