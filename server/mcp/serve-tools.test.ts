import { afterAll, beforeAll, expect, test } from "vitest";
import { connectAssistant } from "@/test-support/assistant";
import { commandJson, startApp, startCommand } from "@/test-support/command";
import { scratchFile, scratchFolder } from "@/test-support/fixtures";

const env = { NEARBOARD_DATA: scratchFolder(), NEARBOARD_TOKEN: "a-token-for-scripts" };
const starblobs = { brands: ["starblobs"], radiusM: 1000 };
let [app, assistant] = [];

beforeAll(async () => {
  app = await startApp(env);
  assistant = await connectAssistant({ ...env, PORT: "4321" });
  for (const name of ["north", "south"])
    await commandJson(
      ["import", "billboards", scratchFile(`id,lat,lon\n${name},40.751,-73.981\n`), "--name", name],
      env,
    );
  await commandJson(
    ["import", "places", scratchFile("id,lat,lon,brand\nshop,40.752,-73.981,Acme\n"), "--name", "shops"],
    env,
  );
});
afterAll(async () => {
  await assistant.client.close();
  await app.stop();
});

test("only read-only tools are offered", async () => {
  const { tools } = await assistant.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["search", "coverage", "plan", "nearby", "brands", "datasets"]);
  expect(tools[0]).toMatchObject({ annotations: { readOnlyHint: true }, inputSchema: { required: ["radiusM"] } });
});

test("best billboards within 1 km of Starblobs gives the command's ranking and a link to the map", async () => {
  const flags = [
    "--billboards",
    "demo",
    "--places",
    "demo",
    "--brand",
    "Starblobs",
    "--radius",
    "1km",
    "--limit",
    "10",
  ];
  const ranking = await commandJson(["search", ...flags], env);
  expect(ranking.billboards).toHaveLength(10);
  expect(await assistant.ask("search", starblobs)).toEqual({
    ...ranking,
    mapUrl: "http://127.0.0.1:4321/?billboards=demo&places=demo&brand=starblobs&radius=1000m",
  });
});

test("the other tools answer, with short lists", async () => {
  const question = { brands: ["Fernwick Outfitters"], radiusM: 250, limit: 2 };
  const coverage = await assistant.ask("coverage", question);
  expect(coverage.uncovered).toHaveLength(2);
  expect(coverage.curve).toContainEqual({ radiusM: 250, covered: coverage.placesCovered });
  const plan = await assistant.ask("plan", { ...question, budget: 5000 });
  expect([plan.billboards.length, plan.billboardCount > 2, plan.mapUrl]).toEqual([
    2,
    true,
    expect.stringContaining("budget=5000"),
  ]);
  const from = { billboards: ["a", "b", "c"].map((id) => ({ dataset: "demo", id })) };
  expect(await assistant.ask("plan", { ...question, budget: 5000, start: "2027-03-01", from })).toMatchObject({
    changes: { dropped: [{ reason: "delisted" }, { reason: "delisted" }] },
  });
  const at = { lat: 40.75, lon: -73.981 };
  expect(await assistant.ask("nearby", { kind: "places", name: "shops", at, radiusM: 500 })).toMatchObject({
    results: [{ id: "shop" }],
  });
  expect(await assistant.ask("brands", { text: "acm" })).toEqual({
    groups: [{ field: "brand", label: "Acme", count: 1, places: "shops" }],
  });
  expect((await assistant.ask("datasets")).datasets).toHaveLength(5);
});

test("a doubt or a fault is named, and never guessed at", async () => {
  const acme = { brands: ["ACME"], radiusM: 1000 };
  expect(await assistant.ask("search", acme)).toBe('Say which billboards to use. There are "south", "north".');
  expect(await assistant.ask("search", { ...acme, billboards: ["north"] })).toMatchObject({
    billboards: [{ id: "north" }],
  });
  expect(await assistant.ask("search", { radiusM: 1000 })).toContain("Say which places");
  expect(await assistant.ask("search", { ...acme, brands: ["Acm"] })).toContain('There is the brand "Acme"');
  expect(await assistant.ask("search", { ...acme, places: "shop" })).toContain('No dataset is named "shop"');
  expect(await assistant.ask("search", { ...acme, radiusM: 1 })).toContain("from 50 m to 50 miles");
  expect(await assistant.ask("search", { brand: "Acme", radiusM: 1000 })).toContain('"brand"');
});

test("with --server it asks the team's app, which wants its token", async () => {
  for (const [token, expected] of [
    [env.NEARBOARD_TOKEN, { ...(await assistant.ask("search", starblobs)), mapUrl: expect.stringContaining(app.url) }],
    ["a-wrong-token", expect.stringContaining("missing, wrong or revoked")],
  ]) {
    const remote = await connectAssistant({ NEARBOARD_DATA: scratchFolder(), NEARBOARD_TOKEN: token }, [
      "--server",
      app.url,
    ]);
    expect(await remote.ask("search", starblobs).finally(() => remote.client.close())).toEqual(expected);
  }
});

test("it answers what it was asked, and ends with its input", async () => {
  const { child, ended } = startCommand(["mcp"], env);
  child.stdin.end(
    `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "search", arguments: starblobs } })}\n`,
  );
  const { status, stdout } = await ended;
  expect([status, JSON.parse(stdout).result.structuredContent.places]).toEqual([0, 3500]);
});
