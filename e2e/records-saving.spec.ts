import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { answered, CITY_URL, expectAccessible, launch, settled, test, typeValue } from "./app";
import { answer, api, button, cost, hold, loadPair } from "./record-helpers";
import { tidyUpAfterAll } from "./tidy-up";

tidyUpAfterAll();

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
  await page.route("**/api/**", (route) => {
    const body = route.request().postData() ?? "";
    const [named, name] = /"draft":"(\d+)"/.exec(body) ?? [];
    const draft = drafts.get(name);
    return route.fallback(draft && { postData: body.replace(named, `"draft":${JSON.stringify(draft)}`) });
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
