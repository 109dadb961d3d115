import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { toCsv } from "../test-support/synthetic-points";
import { answered, CITY_URL, expectAccessible, launch, makeLink, settled, test, typeValue } from "./app";
import { data, expectColours } from "./map-pixels";

// Synthetic: three shops in a row, each with a billboard beside it at 100 and another at 150.
const SHOPS = [1, 2, 3].map((n) => ({ id: `S${n}`, lat: 40.75, lon: -74 + n / 200, brand: "Acme", Note: "corner" }));
const BOARDS = SHOPS.flatMap(({ lat, lon }, n) => [
  { id: `A${n + 1}`, lat: lat + 0.0008, lon, cost: 100 },
  { id: `B${n + 1}`, lat: lat - 0.0008, lon, cost: 150 },
]);
const ELSEWHERE = [1, 2].map((n) => ({ id: `X${n}`, lat: 34, lon: -118 + n / 200, brand: "Acme", cost: 5 }));

const load = (app, kind, name, rows) => app.command("import", kind, app.file("rows.csv", toCsv(rows)), "--name", name);

/** Imports both under one name, and gives the query of their search. */
async function loadPair(app, name) {
  await load(app, "billboards", name, BOARDS);
  await load(app, "places", name, SHOPS);
  return `billboards=${name}&places=${name}&radius=200m`;
}

async function api(page, method, path, data) {
  const response = await page.request.fetch(`/api/v1/${path}`, { method, data });
  expect(response.status(), await response.text()).toBe(200);
  return response.json();
}
const rename = (page, kind, name, newName) => api(page, "PATCH", "datasets", { kind, name, newName });

async function savePlan(page, dataset, name, budget = 200, over = undefined) {
  const { draft } = await api(page, "POST", "plan", { billboards: [dataset], places: dataset, radiusM: 200, budget });
  return api(page, "POST", "plans", { name, source: { draft }, over });
}

/** Holds back the page's requests to a path, and gives the function that lets them go. */
async function hold(page, path) {
  let release = () => undefined;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(`**${path}`, (route) => released.then(() => route.fallback()));
  return release;
}

const button = (within, name) => within.getByRole("button", { name, exact: true });
const row = (page, name, within = page) =>
  within.getByRole("listitem").filter({ has: page.getByRole("heading", { name }) });
const answer = (page) => page.getByRole("region", { name: "Answer" });
const params = (page, key) => new URL(page.url()).searchParams.getAll(key);
const cost = (page) =>
  page
    .getByRole("term")
    .filter({ hasText: /^Cost$/ })
    .locator("+ dd");

test("an open plan, its bookmark and its link follow renames, even once others have the old names", async ({
  page,
  app,
}) => {
  const search = await loadPair(app, "east");
  await load(app, "places", "schools", [{ id: "school", lat: BOARDS[4].lat, lon: BOARDS[4].lon }]);
  const choices = "pin=east/B1&ban=east/A2&price=east/B2=120&where=cost<=500&exclude=schools:20m";
  await page.goto(`/?${search}&${choices}&view=Plan&budget=1000&map=14/40.75/-73.99&near=40.75,-73.99&near-in=east`);
  await expect(cost(page)).toHaveText("420");
  await button(page, "Save").click();
  await page.getByRole("dialog").getByLabel("Name").fill("East");
  await button(page.getByRole("dialog"), "Save").click();
  await page.waitForURL(/revision=1/);
  const bookmark = page.url();
  const plan = { id: params(page, "plan")[0], revision: 1 };
  const link = await api(page, "POST", "links", { label: "East", shows: { plan } });
  const [camera, pages] = [params(page, "map"), await page.evaluate(() => history.length)];

  const poll = await hold(page, "/api/v1/datasets");
  for (const [kind, name] of [
    ["billboards", "east"],
    ["places", "east"],
    ["places", "schools"],
  ]) {
    await rename(page, kind, name, `old ${name}`);
    await load(app, kind, name, ELSEWHERE);
  }
  poll();

  async function expectFollowed() {
    await expect.poll(() => params(page, "places")).toEqual(["old east"]);
    expect(
      ["billboards", "pin", "ban", "price", "where", "exclude", "near-in"].flatMap((key) => params(page, key)),
    ).toEqual([
      "old east",
      "old east/B1",
      "old east/A2",
      "old east/B2=120",
      "cost<=500",
      "old schools:20m",
      "old east",
    ]);
    await expect(button(page, "Saved")).toBeVisible();
    await expect(button(page, "Pin B1")).toHaveAttribute("aria-pressed", "true");
    await expect(page.getByRole("heading", { name: "2 billboards near this point" })).toBeVisible();
    await settled(page);
    await expect(page.getByRole("main").getByRole("alert")).toHaveCount(0);
  }
  await expectFollowed();
  expect([params(page, "map"), await page.evaluate(() => history.length)]).toEqual([camera, pages]);
  await typeValue(page, "Budget", "300");
  await expect(cost(page)).toHaveText("270");

  await page.goto(bookmark);
  await expectFollowed();
  await page.getByRole("combobox", { name: "Places", exact: true }).selectOption("east");
  await page.waitForURL(/fresh=true/);
  await expect(answer(page)).toContainText("0 of 2");
  await page.goto(link.url);
  await expect(page.getByRole("heading")).toContainText("3 of 3");
});

test("a bookmark with a former name opens, and Present follows a rename", async ({ page, app }) => {
  const search = await loadPair(app, "west");
  await rename(page, "places", "west", "west 2");
  await page.goto(`/?${search}`);
  await expect(page.getByRole("heading", { name: "6 billboards within 200 m of west 2" })).toBeVisible();
  await expect.poll(() => params(page, "places")).toEqual(["west 2"]);

  await page.getByRole("link", { name: "Present" }).click();
  await expect(page.getByRole("heading")).toContainText("3 of 3 west 2 locations");
  const poll = await hold(page, "/api/v1/datasets");
  await rename(page, "places", "west 2", "west 3");
  await load(app, "places", "west 2", ELSEWHERE);
  poll();
  await expect(page.getByRole("heading")).toContainText("3 of 3 west 3 locations");
  expect(page.url()).not.toContain("west");
  await page.reload();
  await expect(page.getByRole("heading")).toContainText("3 of 3 west 3 locations");
  await button(page, "Leave the presentation").click();
  await expect(page.getByRole("heading", { name: "6 billboards within 200 m of west 3" })).toBeVisible();
});

test("a link keeps its places until it is refreshed, and can be turned off", async ({ page, app, context }) => {
  const link = await makeLink(page, `/?${await loadPair(app, "north")}`);
  await load(app, "places", "north", ELSEWHERE);
  const client = await context.newPage();
  await client.goto(link);
  await expect(client.getByRole("heading")).toContainText("3 of 3");

  await page.goto("/plans");
  const listed = row(page, "north locations");
  await expect(listed).toContainText(/Coverage of “north”.*Its places have been edited or imported again/);
  await button(listed, "Refresh").click();
  await expect(page.getByRole("dialog")).toContainText(/north\s*2 places · rows.csv/);
  await expectAccessible(page);
  await button(page.getByRole("dialog"), "Refresh").click();
  await expect(listed).not.toContainText("imported again");
  await client.reload();
  await expect(client.getByRole("heading")).toContainText("0 of 2");

  await button(listed, "Turn off").click();
  await expect(listed.getByText("Off", { exact: true })).toBeVisible();
  await expectAccessible(page);
  await client.reload();
  await expect(client.getByRole("main").getByRole("alert")).toBeVisible();
  await expect(client.getByRole("heading")).toHaveCount(0);
  await button(listed, "Turn on").click();
  await expect(button(listed, "Turn off")).toBeVisible();
  await client.reload();
  await expect(client.getByRole("heading")).toContainText("0 of 2");
});

test("a plan's link and Present stay whole when its datasets are replaced or deleted", async ({ page, app }) => {
  await loadPair(app, "south");
  const plan = await savePlan(page, "south", "South");
  const link = await api(page, "POST", "links", { label: "South", shows: { plan } });
  async function expectWhole(address) {
    await page.goto(address);
    await expect(page.getByRole("heading")).toContainText("2 of 3");
    await expectColours(page, data());
  }
  for (const kind of ["billboards", "places"]) await load(app, kind, "south", ELSEWHERE);
  await expectWhole(link.url);
  await expectWhole(`/present?plan=${plan.id}&revision=1`);

  for (const kind of ["billboards", "places"]) await api(page, "DELETE", `datasets?kind=${kind}&name=south`);
  await expectWhole(page.url());
  await button(page, "Leave the presentation").click();
  await expect(cost(page)).toHaveText("200");
  await expect(button(page, "Saved")).toBeVisible();
  await expectColours(page, data());
});

test("deleting first names what depends on it, as it is now", async ({ page, app }) => {
  await loadPair(app, "dale");
  const dialog = page.getByRole("dialog");
  const open = () => button(row(page, "dale", page.getByRole("region", { name: "places" })), "Delete").click();
  await page.goto("/datasets");
  await open();
  await expect(dialog).toContainText("Nothing else depends on it.");
  await button(dialog, "Cancel").click();

  const plan = await savePlan(page, "dale", "Dale spring");
  await api(page, "POST", "links", { label: "Dale's plan", shows: { plan } });
  const question = { billboards: ["dale"], places: "dale", radiusM: 200 };
  await api(page, "POST", "links", { label: "Dale's coverage", shows: { question } });
  const tell = await hold(page, "/dependents?*");
  await open();
  await expect(button(dialog, "Delete")).toBeDisabled();
  tell();
  await expect(dialog.getByRole("list", { name: /1 client link will stop/ })).toHaveText("Dale's coverage");
  await expect(dialog.getByRole("list", { name: /1 saved plan will still open/ })).toHaveText("Dale spring");
  await expectAccessible(page);
  await button(dialog, "Delete").click();
  await expect(dialog).toHaveCount(0);

  await page.goto("/plans");
  await expect(row(page, "Dale's")).toHaveText([/Dale's plan.*The plan “Dale spring”/]);
  await button(row(page, "Dale spring"), "Delete").click();
  await expect(dialog.getByRole("list", { name: /1 client link will stop/ })).toHaveText("Dale's plan");
  await button(dialog, "Delete").click();
  await expect(row(page, "Dale")).toHaveCount(0);
});

test("a double click, or a second try after a lost answer, saves one plan and adds one shop", async ({ page, app }) => {
  await page.goto(`/?${await loadPair(app, "twice")}&view=Plan&budget=200`);
  const sent = [];
  page.on("request", (request) => request.headers()["idempotency-key"] && sent.push(new URL(request.url()).pathname));
  // Both clicks come before the page can draw anything.
  const clickTwice = (target) => target.evaluate((element) => [element.click(), element.click()]);
  const loseAnswer = (path) =>
    page.route(`**${path}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });

  await button(page, "Save").click();
  await loseAnswer("/api/v1/plans");
  await clickTwice(button(page.getByRole("dialog"), "Save"));
  await expect(page.getByRole("dialog")).toContainText("did not answer");
  await button(page.getByRole("dialog"), "Save").click();
  await expect(button(page, "Saved")).toBeVisible();
  expect((await api(page, "GET", "plans")).plans.filter(({ name }) => name === "twice")).toHaveLength(1);

  const editor = page.getByRole("region", { name: "Editor" });
  await button(page, "Add a point").click();
  await editor.getByLabel("Add to").selectOption("A place in twice");
  await editor.getByLabel("Id", { exact: true }).fill("S4");
  await editor.getByLabel("Note").fill("new");
  await clickTwice(button(editor, "Save"));
  await expect(page.getByRole("region", { name: "Selected place" })).toContainText("Notenew");
  const { datasets } = await api(page, "GET", "datasets");
  expect(datasets.find(({ kind, name }) => kind === "places" && name === "twice").rows).toBe(4);
  expect(sent).toEqual(["/api/v1/plans", "/api/v1/plans", "/api/v1/points"]);

  await button(page, "Edit or move").click();
  await editor.getByLabel("Note").fill("");
  await button(editor, "Save").click();
  await expect(editor).toHaveCount(0);
  expect((await api(page, "GET", "points?kind=places&name=twice&id=S4")).point.extra.Note ?? "").toBe("");
});

test("a rename undoes nobody else's change of the currency", async ({ page, app }) => {
  await load(app, "billboards", "fell", BOARDS);
  await page.goto("/datasets");
  await button(row(page, "fell"), "Rename").click();
  await api(page, "PATCH", "datasets", { kind: "billboards", name: "fell", newName: "fell 2", currency: "EUR" });
  await page.getByRole("dialog").getByRole("textbox", { name: "Name" }).fill("fell 3");
  await button(page.getByRole("dialog"), "Save").click();
  await expect(row(page, "fell 3")).toContainText("EUR");
});

test("a conflict in Save has a way out, and a link can move to the latest revision", async ({ page, app }) => {
  const search = await loadPair(app, "clash");
  const plan = await savePlan(page, "clash", "Clash");
  const link = await api(page, "POST", "links", { label: "For Clash", shows: { plan } });
  await page.goto(`/?${search}&view=Plan&budget=300&plan=${plan.id}&revision=1`);
  const dialog = page.getByRole("dialog");
  await button(page, "Save").click();
  await savePlan(page, "clash", "Theirs", 100, plan);
  await button(dialog, "Replace").click();
  await expect(dialog).toContainText("someone has saved revision 2 meanwhile");
  await expect(dialog.getByRole("radio", { name: /Save as a new plan/ })).toBeChecked();
  await expect(dialog.getByRole("link", { name: "See revision 2" })).toHaveAttribute("href", /budget=100.*revision=2/);
  await expectAccessible(page);
  await dialog.getByRole("radio", { name: /Replace “Theirs”.*1 billboard for 100/ }).check();
  await button(dialog, "Replace").click();
  await page.waitForURL(/revision=3/);

  await page.goto("/plans");
  await button(row(page, "For Clash"), "Show the latest revision").click();
  await expect(dialog).toContainText("already shows all of its places");
  await button(dialog, "Show it").click();
  await expect(row(page, "For Clash")).not.toContainText("later revision");
  await page.goto(link.url);
  await expect(page.getByRole("heading")).toContainText("3 of 3");
});

test("another client's places under the old name are not saved over a plan, or shown by its link, unawares", async ({
  page,
  app,
}) => {
  const search = await loadPair(app, "swap");
  const plan = await savePlan(page, "swap", "Swap");
  await api(page, "POST", "links", { label: "For Swap", shows: { plan } });
  await load(app, "places", "swap", ELSEWHERE);
  await page.goto(`/?${search}&view=Plan&budget=300&plan=${plan.id}&revision=1`);
  const dialog = page.getByRole("dialog");
  await button(page, "Save").click();
  await expect(dialog.getByRole("radio", { name: /Save as a new plan/ })).toBeChecked();
  await dialog.getByRole("radio", { name: /Replace “Swap”/ }).check();
  await button(dialog, "Replace").click();
  await page.waitForURL(/revision=2/);

  await page.goto("/plans");
  await button(row(page, "For Swap"), "Show the latest revision").click();
  await expect(dialog).toContainText("does not yet show 2 of its 2 places");
  await expectAccessible(page);
});

test("only the plan on screen is saved or exported, and an expired one is solved again in view", async ({
  page,
  app,
}) => {
  // The page is given a name of our own for each draft. Forgetting those makes the server refuse them as expired.
  const drafts = new Map();
  let solves = 0;
  await page.route("**/api/plan/first", async (route) => {
    const draft = String(++solves);
    drafts.set(draft, (await (await route.fetch()).json()).draft);
    await route.fulfill({ json: { draft, isFinal: true } });
  });
  await page.route(/\/api\/(plan\/page|map\/plan|v1\/plans)$/, (route) => {
    const body = route.request().postDataJSON();
    const draft = drafts.get(body?.source?.draft);
    return route.fallback(draft && { postData: JSON.stringify({ ...body, source: { draft } }) });
  });
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  async function exportCsv() {
    await button(page, "Export").click();
    await page.getByRole("menuitem", { name: "CSV" }).click();
  }

  await page.goto(`/?${await loadPair(app, "drafts")}&budget=100`);
  await answered(page);
  expect(solves).toBe(0);
  await button(page, "Plan").click();
  await expect(cost(page)).toHaveText("100");

  const solve = await hold(page, "/api/plan/first");
  await Promise.all([page.waitForRequest("**/api/plan/first"), typeValue(page, "Budget", "300")]);
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url().endsWith("/api/plan/first")),
    typeValue(page, "Budget", "200"),
  ]);
  await expect(answer(page).locator("[aria-busy=true]")).toContainText("1 of 3");
  for (const name of ["Save", "Export"]) await expect(button(page, name)).toBeDisabled();
  solve();
  await expect(cost(page)).toHaveText("200");

  const saveIt = async () => {
    await button(page, "Save").click();
    await button(page.getByRole("dialog"), "Save").click();
  };
  for (const act of [exportCsv, saveIt, () => button(page, "Zoom out").click()]) {
    await settled(page);
    const before = solves;
    drafts.clear();
    await act();
    await expect.poll(() => solves).toBe(before + 1);
    await expect(answer(page)).toContainText("has been solved again");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  expect(downloads).toEqual([]);
  expect((await api(page, "GET", "plans")).plans.map(({ name }) => name)).not.toContain("drafts");

  await saveIt();
  await expect(button(page, "Saved")).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), exportCsv()]);
  expect(readFileSync(await download.path(), "utf8").match(/\bA\d\b/g)).toHaveLength(2);
});

test("a user who has been signed out is told so, and comes back to the same search", async ({ page }) => {
  const password = "correct horse battery";
  const app = await launch({ NEARBOARD_PASSWORD: password });
  async function signIn() {
    await page.getByLabel("password").fill(password);
    await button(page, "Sign in").click();
    await answered(page);
  }
  try {
    await page.goto(`${app.url}${CITY_URL}&hide=matches,others,places,circles,rings`);
    await signIn();
    await page.context().clearCookies();
    await typeValue(page, "Radius value", "730 m");
    await expect(answer(page).getByRole("alert")).toHaveText("You are signed out. Sign in");
    await page.waitForURL(/radius=730m/);
    await expectAccessible(page);
    await answer(page).getByRole("link", { name: "Sign in" }).click();
    await signIn();
    await expect(answer(page).getByRole("heading")).toContainText("within 730 m of shops");
  } finally {
    await page.goto("about:blank");
    await app.close();
  }
});
