import { expect, test } from "vitest";
import { parseFilter } from "@/lib/filter";
import { importContent } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { PRESENTER_RULES } from "./presenter-rules";
import { runOperation } from "./run-operation";

const callAs = (role, name) => (operation, input) =>
  runOperation(operation, input, { actor: { role, name }, origin: "" });
const [planner, presenter] = [callAs("planner", "planner@example.com"), callAs("presenter", "sales@example.com")];
const FORBIDDEN = { code: "forbidden" };

const block = { zoom: 14, bounds: { west: -74.1, east: -73.9, south: 40.6, north: 40.8 } };
const sides = { us: { vendor: "Ours" }, them: { vendor: "Theirs" } };
const ask = (...filters) => ({
  billboards: ["grid"],
  places: "shops",
  radiusM: 1000,
  filters: filters.map(parseFilter),
});

/** The same billboards at other prices. Every column that can hold a price does. */
const writeGrid = ([a, b]) => `id,lat,lon,reach,Net Rate,vendor,Production,Floor,Note,Status
a,40.711,-74.001,500,${a},Ours,${a / 10},${a - 1},Was ${a + 1},Live
b,40.712,-74.001,700,${b},Theirs,${b / 10},${b - 1},Ask,Held`;

async function load(prices) {
  await importContent("billboards", "grid", writeGrid(prices));
  const terms = { setupByFormat: [{ format: "", cost: prices[0] }] };
  await planner("changeDataset", { kind: "billboards", name: "grid", terms });
  const source = await planner("draftPlan", { ...ask(), least: 2, budget: 10 * prices[0] + 10 * prices[1] });
  return planner("savePlan", { name: "Spring", source });
}

const SHOPS = "id,lat,lon,brand\np,40.71,-74.001,Acme\nq,41,-74,Acme";

/** Each operation that takes filters. */
const listAsking = (question) => ({
  rank: { ...question, limit: 0 },
  ...Object.fromEntries(
    ["totals", "coverage", "coverageCurve", "coverageBreakdown", "mapExtent", "mapPlaceExtent"].map((name) => [
      name,
      question,
    ]),
  ),
  uncoveredPlaces: { question },
  mapPlaces: { question, block },
  mapUncovered: { question, block },
  mapMatches: { question, block, columns: ["reach", "share", "vendor"] },
  versus: { ...question, ...sides },
  mapVersus: { question, block, ...sides },
});

test("nothing that a presenter is sent depends on the rates", async () => {
  async function readAll(database, prices) {
    await openDatabase(database);
    await importContent("places", "shops", SHOPS);
    const plan = await load(prices);
    await planner("createLink", { label: "Priced", shows: { plan }, markup: prices[0] / 100 });
    const source = { saved: plan.id, revision: plan.revision };
    const stored = await planner("presentAddress", { query: `billboards=grid&places=shops&budget=${prices[0]}` });
    const calls = [
      ...Object.entries({
        ...listAsking(ask("Status!=Gone")),
        datasets: {},
        brands: { places: "shops" },
        findGroups: { places: "shops" },
        localUnits: { billboards: "grid" },
        vendors: { billboards: ["grid"] },
        presentablePlans: {},
        planSummary: { source, units: "km" },
        mapPlan: { source, block },
        links: {},
      }),
      ["readPresentAddress", { query: `plan=${plan.id}&revision=1` }],
      ["readPresentAddress", { query: stored.split("?")[1] }],
    ];
    const unread = Object.keys(PRESENTER_RULES).filter((name) => !calls.some(([called]) => called === name));
    expect(unread).toEqual(["presentAddress", "createLink", "changeLink", "revokeLink"]);
    const isRandom = (key) => /^(id|version|snapshot|source|publishedAt|savedAt)$/.test(key);
    const answers = await Promise.all(calls.map(async ([name, input]) => [name, await presenter(name, input)]));
    return JSON.parse(
      JSON.stringify(answers, (key, value) => (isRandom(key) ? undefined : value)).replace(/ds_\w+/g, "ds"),
    );
  }
  const [cheapFirst, dearFirst] = [await readAll("rates_one", [1230, 9870]), await readAll("rates_two", [7650, 450])];
  expect(cheapFirst).toEqual(dearFirst);
  expect(Object.fromEntries(cheapFirst)).toMatchObject({
    totals: { matched: 2 },
    mapPlan: { billboards: { length: 2 } },
  });
});

async function prepare(database) {
  await openDatabase(database);
  await importContent("places", "shops", SHOPS);
  return load([1230, 9870]);
}

test("no filter that could find a rate by trial is run for a presenter", async () => {
  await prepare("priced_filters");
  const priced = [
    "cost<=2000",
    "COST=1230",
    "Net Rate>=2000",
    "net rate!=",
    "Production<=200",
    "Floor<=2000",
    "Floor=1229",
  ];
  for (const filter of [...priced, "Note=Was 1231", "if-present:Floor>=2000"]) {
    const question = ask("vendor!=Nobody", filter);
    await planner("totals", question);
    const calls = { ...listAsking(question), createLink: { label: "Probe", shows: { question } } };
    for (const [name, input] of Object.entries(calls))
      await expect(presenter(name, input), `${name} ${filter}`).rejects.toMatchObject(FORBIDDEN);
    const address = await planner("presentAddress", { query: `billboards=grid&places=shops&where=${filter}` });
    await expect(presenter("readPresentAddress", { query: address.split("?")[1] })).rejects.toMatchObject(FORBIDDEN);
  }
  for (const filter of ["Status=Live", "reach<=600", "vendor=Ours"])
    expect(await presenter("totals", ask(filter)), filter).toMatchObject({ matched: 1 });

  // A side's dataset is filtered too, though the question does not name it.
  await importContent("billboards", "bare", "id,lat,lon\nc,40.711,-74.001");
  const question = { ...ask("if-present:Floor<=2000"), billboards: ["bare"] };
  const versus = { us: { dataset: "bare" }, them: { dataset: "grid" } };
  await planner("versus", { ...question, ...versus });
  await expect(presenter("versus", { ...question, ...versus })).rejects.toMatchObject(FORBIDDEN);
  await expect(presenter("createLink", { label: "Probe", shows: { question, versus } })).rejects.toMatchObject(
    FORBIDDEN,
  );

  await expect(presenter("rank", { ...ask(), limit: 1 })).rejects.toMatchObject(FORBIDDEN);
  await expect(presenter("mapMatches", { question: ask(), block })).rejects.toMatchObject(FORBIDDEN);
});

test("a presenter sees and changes only their own links, and none with prices", async () => {
  const shows = { plan: await prepare("own_links") };
  await expect(presenter("createLink", { label: "Probe", shows, markup: 1 })).rejects.toMatchObject(FORBIDDEN);
  const others = [
    await planner("createLink", { label: "A planner's", shows }),
    await callAs("planner", "sales@example.com")("createLink", { label: "From before", shows, markup: 15 }),
  ];
  const own = await presenter("createLink", { label: "Mine", shows });
  expect((await presenter("links", {})).links).toMatchObject([{ id: own.id, createdBy: "sales@example.com" }]);
  for (const { id } of others) {
    await expect(presenter("changeLink", { id, enabled: true })).rejects.toMatchObject(FORBIDDEN);
    await expect(presenter("revokeLink", { id })).rejects.toMatchObject(FORBIDDEN);
  }
  await presenter("revokeLink", { id: own.id });
  expect((await planner("links", {})).links).toHaveLength(2);
});
