import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020";
import { afterAll, beforeAll, expect, test } from "vitest";
import { commandJson, startApp } from "@/test-support/command";
import { scratchFolder } from "@/test-support/fixtures";
import { bruteForce } from "@/test-support/oracle";
import { AWKWARD_SPOTS, syntheticWorld, toCsv } from "@/test-support/synthetic-points";
import { apiReference } from "./reference";

const cwd = scratchFolder();
// A folder of its own, in which the app makes the demo.
const env = { NEARBOARD_DATA: `${cwd}/data`, NEARBOARD_TOKEN: "a-token-for-scripts" };
let app;
beforeAll(async () => {
  app = await startApp(env);
});
afterAll(() => app.stop());

const shell = async (script) =>
  (
    await promisify(execFile)("bash", ["-ec", script], {
      cwd,
      env: { PATH: process.env.PATH, NEARBOARD: app.url, ...env },
    })
  ).stdout;

async function call(method, path, body = undefined, token = env.NEARBOARD_TOKEN) {
  const response = await fetch(`${app.url}/api/v1${path}`, {
    method,
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: typeof body === "object" ? JSON.stringify(body) : body,
  });
  return { status: response.status, ...(await response.json()) };
}

test("every example in docs/api.md gives the answer shown", async () => {
  const manual = readFileSync("docs/api.md", "utf8");
  const examples = [...manual.matchAll(/```sh\n([^`]+)```\n\n```json\n([^`]+)```/g)];
  expect(examples).not.toEqual([]);
  expect(examples).toHaveLength(manual.split("```sh").length - 1);
  for (const [, script, shown] of examples)
    expect(JSON.parse(await shell(script)), script).toMatchObject(JSON.parse(shown));
});

test("the OpenAPI document is valid, and every example on the reference page answers as it says", async () => {
  const { status: _status, ...document } = await call("GET", "/openapi.json");
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  writeFileSync(`${cwd}/grid.csv`, "id,lat,lon,cost\nkept,40.751,-73.981,10\nlost,,,\n");
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const { calls } = apiReference(app.url);
  expect(calls.map(({ path }) => path)).toEqual(expect.arrayContaining(["/api/v1/search", "/api/v1/import"]));
  for (const { method, path, example } of calls) {
    const answer = await shell(`${example} --fail-with-body`);
    const { content } = document.paths[path.replace("/api/v1", "")][method.toLowerCase()].responses[200];
    if (content["text/csv"]) {
      expect(answer).toContain(path.endsWith("rows") ? "kept" : "lost");
      continue;
    }
    const { schema } = content["application/json"];
    ajv.validate({ ...schema, additionalProperties: false }, JSON.parse(answer));
    expect(ajv.errors, path).toBeNull();
  }
});

test("a search equals brute force and the command line, and its pages outlast a replacement", async () => {
  const { billboards, places } = syntheticWorld(21, { Acme: AWKWARD_SPOTS.Fiji });
  await call("POST", "/import?kind=billboards&name=a%2Fb%20%26%20c", toCsv(billboards));
  await call("POST", "/import?kind=places&name=fiji", toCsv(places));
  const question = { billboards: ["a/b & c"], places: "fiji", radiusM: 800 };
  const { status: _status, mapUrl, ...first } = await call("POST", "/search", { ...question, limit: 20 });
  const flags = ["--billboards", "a/b & c", "--places", "fiji", "--radius", "800m", "--limit", "20"];
  expect(first).toEqual(await commandJson(["search", ...flags], env));
  expect([new URL(mapUrl).origin, Object.fromEntries(new URL(mapUrl).searchParams)]).toEqual([
    app.url,
    { billboards: "a/b & c", places: "fiji", radius: "800m" },
  ]);

  await call("POST", "/import?kind=billboards&name=a%2Fb%20%26%20c", "id,lat,lon\nnew,50.5,50.5\n");
  const rest = await call("POST", "/search", { ...question, offset: 20, limit: 1000, snapshot: first.snapshot });
  expect([first.billboards.length, rest.billboards.length > 0]).toEqual([20, true]);
  expect([...first.billboards, ...rest.billboards].map(({ id }) => id)).toEqual(
    bruteForce(billboards, places, question).matches.map(({ id }) => id),
  );
  expect(await call("POST", "/search", question)).toMatchObject({ matched: 0 });
});

const demo = { billboards: ["demo"], places: "demo", brands: ["Fernwick Outfitters"], radiusM: 500 };

test.each([
  ["POST", "/search", { ...demo, brand: "Starblobs" }, 400, '"brand"'],
  ["POST", "/search", { ...demo, exclusions: [{ places: "demo", radiusM: 9, brands: ["x"] }] }, 400, '"brands"'],
  ["POST", "/search?limit=5", demo, 400, "no query string"],
  ["POST", "/search", "radius=1km", 400, "not JSON"],
  ["POST", "/search", { ...demo, brands: ["Nobody"] }, 404, 'the brand "Nobody"'],
  ["POST", "/search", { ...demo, snapshot: ["1.0"] }, 409, "has changed"],
  ["POST", "/search", { ...demo, snapshot: ["1."] }, 400, "as an answer gave it"],
  [
    "POST",
    "/search",
    { ...demo, exclusions: [{ places: "demo", radiusM: 9, brand: "a", category: "b" }] },
    400,
    "not both",
  ],
  ["POST", "/plan", { ...demo, budget: 9, least: 3, most: 2 }, 400, "cannot be more than the most"],
  ["GET", "/search", undefined, 400, "takes POST"],
  ["GET", "/nothing", undefined, 404, "no such call"],
  ["DELETE", "/datasets?kind=places&name=demo&name=other", undefined, 400, "name"],
  ["POST", "/import?kind=places&name=x", "", 400, "empty"],
  ["POST", "/import?kind=places&name=x", "address\n1 Main St\n", 400, "no coordinates"],
])("%s %s with %j is refused", async (method, path, body, status, message) => {
  expect(await call(method, path, body)).toMatchObject({
    status,
    error: { message: expect.stringContaining(message) },
  });
});

test("an ambiguous file gets the screen's question, and one of its choices settles it", async () => {
  const file = "a,40.75,-73.98\nb,40.76,-73.97\n";
  const { status, error } = await call("POST", "/import?kind=places&name=bare", file);
  expect([status, error.message]).toEqual([400, error.ambiguity.question]);
  const query = Object.entries(error.ambiguity.choices[0].options.map).map(
    ([field, column]) => `&map=${field}=${column}`,
  );
  expect(await call("POST", `/import?kind=places&name=bare${query.join("")}`, file)).toMatchObject({ imported: 2 });
});

test("a body of 32 MB is read, and a longer one is refused", async () => {
  const padded = (bytes) =>
    JSON.stringify({ billboards: ["demo"], places: "demo", radiusM: 50, limit: 1 }).padEnd(bytes);
  expect(await call("POST", "/search", padded(2 ** 25))).toMatchObject({ status: 200, billboards: [{ rank: 1 }] });
  expect(await call("POST", "/search", padded(2 ** 25 + 1))).toMatchObject({
    status: 400,
    error: { message: expect.stringContaining("at most 32 MB") },
  });
});

test("coverage with a limit of 0 lists no place, and counts them all", async () => {
  const [all, none] = [await call("POST", "/coverage", demo), await call("POST", "/coverage", { ...demo, limit: 0 })];
  expect(all.placesCovered).toBeLessThan(all.places);
  expect(all.uncovered).toHaveLength(all.places - all.placesCovered);
  expect(none).toEqual({ ...all, uncovered: [] });
});

test.each([null, "a-wrong-token"])("with the token %s nothing is answered or deleted", async (token) => {
  for (const [method, path] of [
    ["GET", "/openapi.json"],
    ["DELETE", "/datasets?kind=places&name=demo"],
  ]) {
    expect(await call(method, path, undefined, token)).toMatchObject({
      status: 401,
      error: { message: expect.stringContaining("Bearer") },
    });
  }
  expect((await call("GET", "/datasets")).datasets).toContainEqual(
    expect.objectContaining({ kind: "places", name: "demo" }),
  );
});
