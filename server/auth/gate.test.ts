import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runCommand, startApp } from "@/test-support/command";
import { importContent } from "@/test-support/fixtures";
import { runOperation } from "../operations/run-operation";

const [PASSWORD, TOKEN] = ["correct horse battery", "a-token-for-scripts"];
let app;
beforeAll(async () => {
  await importContent(
    "billboards",
    "secret inventory",
    "id,lat,lon,reach,cost,vendor\nb,40.711,-74.001,55555,98765,Hushco",
  );
  await importContent("places", "secret inventory", "id,lat,lon,brand\np,40.71,-74.001,Acme");
  app = await startApp({
    NEARBOARD_PASSWORD: PASSWORD,
    NEARBOARD_TOKEN: TOKEN,
    NEARBOARD_PUBLIC_URL: "https://boards.example",
  });
});
afterAll(() => app.stop());

const call = (path, init = {}) => fetch(app.url + path, { redirect: "manual", ...init });
const signIn = (password, caller, next = "/plans") =>
  call("/sign-in", {
    method: "POST",
    body: new URLSearchParams({ password, next }),
    headers: { "x-forwarded-for": caller },
  });

const ask = (name) => ({ billboards: [name], places: name, radiusM: 1000 });
const asTeam = (name, input) => runOperation(name, input, { actor: { role: "planner" }, origin: app.url });
const saveBestPlan = async (question, budget) =>
  asTeam("savePlan", { name: "Linked", source: await asTeam("draftPlan", { ...question, budget }) });

/** `read` gives all that a client's browser can get through the link. */
async function makeLink(shows) {
  const { id, url } = await asTeam("createLink", { label: "For Acme", shows });
  const token = url.split("/").at(-1);
  const block = { zoom: 14, bounds: { west: -74.1, east: -73.9, south: 40.6, north: 40.8 } };
  const post = async (part, input) =>
    (await call(`/api/link/${part}`, { method: "POST", body: JSON.stringify(input) })).text();
  return { id, token, read: async () => (await post("summary", { token })) + (await post("map", { token, block })) };
}

test.each([
  [["--host", "0.0.0.0"], {}, "Set NEARBOARD_PASSWORD or NEARBOARD_TOKEN"],
  [[], { NEARBOARD_PUBLIC_URL: "https://boards.example" }, "Set NEARBOARD_PASSWORD or NEARBOARD_TOKEN"],
  [[], { NEARBOARD_PASSWORD: "short" }, "at least 12 characters"],
])("with %j and %j it does not start", async (options, env, message) => {
  expect(await runCommand(["serve", "--port", new URL(app.url).port, ...options], env)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});

test("every page is closed, but for a short list", async () => {
  const paths = readdirSync("app", { recursive: true })
    .filter((file) => /(route\.ts|page\.tsx)$/.test(file))
    .map(
      (file) =>
        `/${file
          .replace(/\/?(route\.ts|page\.tsx)$/, "")
          .replace("[token]", "abc")
          .replace("[...path]", "v1/search")}`,
    )
    .concat("/api/health", "/api/ready", "/api/link/map", "/api/link/summary", "/api/v1/openapi.json");
  const [action] = Object.keys(JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8")).node);
  const open = [];
  for (const path of paths) {
    for (const init of [
      { method: "GET" },
      { method: "POST", body: "{}" },
      { method: "DELETE" },
      { method: "POST", body: "[]", headers: { "next-action": action } },
    ]) {
      const { status, headers } = await call(path, { ...init, headers: { ...init.headers, "x-forwarded-for": path } });
      if (status !== 401 && !headers.get("location")?.startsWith("/sign-in")) open.push(`${init.method} ${path}`);
    }
  }
  expect(open.sort()).toEqual([
    "GET /api/health",
    "GET /api/ready",
    "GET /link/abc",
    "GET /sign-in",
    "POST /api/link/map",
    "POST /api/link/summary",
  ]);
  const { port } = new URL(app.url);
  expect(
    await new Promise((resolve) =>
      get({ host: "127.0.0.1", port, path: "/_next/static/../../api/v1/datasets" }, (response) =>
        resolve(response.resume().headers.location),
      ),
    ),
  ).toMatch(/^\/sign-in/);
});

test("the password gives a guarded cookie, the token works as a header, and neither is logged", async () => {
  const { headers } = await signIn(PASSWORD, "a");
  expect([headers.get("location"), headers.get("set-cookie")]).toEqual([
    "/plans",
    expect.stringMatching(/HttpOnly; Secure; SameSite=Lax/),
  ]);
  expect((await signIn(PASSWORD, "a", "//elsewhere.example")).headers.get("location")).toBe("/");
  const page = await call("/", { headers: { cookie: headers.get("set-cookie").split(";")[0] } });
  expect([page.status, page.headers.get("content-security-policy")]).toEqual([
    200,
    expect.stringContaining("frame-ancestors 'none'"),
  ]);
  const answer = await call("/api/totals", {
    method: "POST",
    body: JSON.stringify(ask("secret inventory")),
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  expect(await answer.json()).toMatchObject({ matched: 1 });
  await expect
    .poll(() => app.output.stderr)
    .toMatch(/"event":"query","lane":"small".*"ms":\d+[\s\S]*"path":"\/api\/totals","status":200/);
  expect((await page.text()) + app.output.stderr + app.output.stdout).not.toMatch(/correct.horse|a-token-for/);
});

test("after ten wrong guesses, even at once, a caller must wait, and others need not", async () => {
  const verdicts = await Promise.all(
    Array.from(
      { length: 15 },
      async () => /failed=(\w+)/.exec((await signIn("wrong", "guesser")).headers.get("location"))[1],
    ),
  );
  expect(verdicts.filter((verdict) => verdict === "wrong")).toHaveLength(10);
  expect((await signIn(PASSWORD, "guesser")).headers.get("location")).toContain("failed=limited");
  expect((await signIn(PASSWORD, "colleague")).headers.get("location")).toBe("/plans");
});

test("a script with an outdated token does not lock its office out of the form", async () => {
  const headers = { authorization: "Bearer outdated", "x-forwarded-for": "office" };
  const statuses = [];
  for (let guess = 0; guess < 11; guess++) statuses.push((await call("/api/v1/datasets", { headers })).status);
  expect(statuses).toEqual([...Array(10).fill(401), 429]);
  expect((await signIn(PASSWORD, "office")).headers.get("location")).toBe("/plans");
});

test("a plan's link names no dataset, and never shows places that later took its dataset's name", async () => {
  await importContent("billboards", "prospects", "id,lat,lon,cost\nb,40.711,-74,10\n");
  await importContent("places", "prospects", "id,lat,lon\nfirst client,40.712,-74\n");
  const link = await makeLink({ plan: await saveBestPlan(ask("prospects"), 100) });
  await importContent("places", "prospects", "id,lat,lon\nsecond client,40.713,-74\n");
  expect(await link.read()).toContain("40.712");
  expect(await link.read()).not.toMatch(/prospects|40\.713/);
});

test("a client link shows no rate, score or vendor, is never logged, and can be revoked", async () => {
  const question = { ...ask("secret inventory"), brands: ["Acme"] };
  for (const shows of [{ question }, { plan: await saveBestPlan(question, 424_242) }]) {
    const { id, token, read } = await makeLink(shows);
    expect((await call(`/link/${token}`)).status).toBe(200);
    expect(await read()).toMatch(/"covered":1.*40\.711/);
    expect(await read()).not.toMatch(/98,?765|424,?242|Hushco|score|secret inventory/);
    await asTeam("revokeLink", { id });
    expect(await read()).toMatch(/withdrawn.*withdrawn/);
    expect(app.output.stderr).not.toContain(token);
  }
});
