import { expect } from "@playwright/test";
import { toCsv } from "../test-support/synthetic-points";
import { answered, city, expectAccessible, test, typeValue } from "./app";
import { api, button, hold } from "./record-helpers";
import { tidyUpAfterAll } from "./tidy-up";

const QUIET = "&hide=matches,others,places,circles,rings";

const importCsv = (app, kind, name, text) => app.command("import", kind, app.file("rows.csv", text), "--name", name);

tidyUpAfterAll();

test("a new shop joins the search, keeps what was typed, and shows why Save is refused", async ({ page, app }) => {
  await importCsv(app, "places", "branches", toCsv(city.places));
  await page.goto(`/?billboards=boards&places=branches&brand=Acme&category=Gym${QUIET}`);
  await expect(page.getByText("4 places chosen")).toBeVisible();
  await button(page, "Add a point").click();
  const editor = page.getByRole("region", { name: "Editor" });
  const id = editor.getByLabel("Id", { exact: true });
  await id.fill("Acme 0");
  await editor.getByLabel("Weekly impressions").fill("5k");
  await editor.getByLabel("Add to").selectOption("A place in branches");
  await expect(editor).toContainText("only places where Brand is Acme and Category is Gym");
  await editor.getByLabel("Add to").selectOption("A billboard in boards");
  await expect(editor.getByLabel("Weekly impressions")).toHaveValue("5k");
  await editor.getByLabel("Add to").selectOption("A place in branches");

  await id.press("Enter");
  await expect(editor.getByText('already has a place with the id "Acme 0"')).toBeInViewport({ ratio: 1 });
  await expect(button(editor, "Save")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await id.fill("new");
  await button(editor, "Save").click();
  await expect(page.getByText("5 places chosen")).toBeVisible();
});

test("filters and Nearby end with their dataset, and a refused search offers a way on", async ({ page, app }) => {
  const at = "40.751,-73.981";
  await importCsv(app, "billboards", "lit", `id,lat,lon,format,Lit\na,${at},Wall,Yes\nb,${at},Kiosk,No`);
  await importCsv(app, "billboards", "unlit", `id,lat,lon\nc,${at}`);
  await importCsv(app, "places", "ranged", `id,lat,lon,Catchment\nfine,${at},1 km\nodd,${at},ask Sam`);
  await page.goto(
    `/?billboards=lit&places=ranged&radius-column=Catchment&where=Gone=1&near=${at}&near-where=Lit=Yes${QUIET}`,
  );
  const answer = page.getByRole("region", { name: "Answer" });
  await button(answer, "Drop what uses Gone").click();
  await expect(answer).toContainText('the place "odd" has "ask Sam"');
  await expect(button(answer, "Search without the column")).toBeVisible();
  await button(answer, "Correct the cell").click();
  await typeValue(page, "Catchment", "2 km");
  const nearby = page.getByRole("region", { name: "Nearby" });
  await expect(nearby).toContainText("1 billboard near this point");

  const filters = page.getByRole("region", { name: "Billboard filters" });
  await filters.getByLabel("Filter by").selectOption("Lit");
  await filters.getByRole("checkbox", { name: "No 1" }).check();
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(/values/, (route) => held.then(() => route.continue()));
  await filters.getByLabel("Filter by").selectOption("format");
  await expect(filters.getByText("Counting…")).toBeVisible();
  await expect(filters.getByRole("checkbox")).toHaveCount(0);
  release();
  await expect(filters.getByRole("checkbox", { name: "Kiosk 1" })).toBeVisible();

  await page.getByRole("combobox", { name: "Billboards", exact: true }).selectOption("unlit");
  await expect(nearby).toHaveCount(0);
  await answered(page);
  await expect(page.getByRole("main").getByRole("alert")).toHaveCount(0);
});

test("a rename elsewhere is not taken for a save, and two plans are compared in tables", async ({ page }) => {
  const solve = (budget) =>
    api(page, "POST", "plan", { billboards: ["boards"], places: "shops", brands: ["Zenith"], radiusM: 50, budget });
  const [small, large] = [await solve(60), await solve(5000)];
  const { id } = await api(page, "POST", "plans", { name: "Small", source: { draft: small.draft } });
  await api(page, "POST", "plans", { name: "Large", source: { draft: large.draft } });
  const rename = (name) => api(page, "PATCH", "plans", { id, name });

  await page.goto("/plans");
  const address = await page.getByRole("link", { name: "Small" }).getAttribute("href");
  for (const name of ["Small", "Large"]) await page.getByRole("checkbox", { name: `Compare ${name}` }).check();
  const more = large.placesCovered - small.placesCovered;
  await expect(page.getByRole("row", { name: /^Places covered/ }).getByRole("cell")).toHaveText([
    `${small.placesCovered} of 8`,
    `${large.placesCovered} of 8`,
    `+${more}`,
  ]);
  const added = large.billboards.filter(({ id }) => !small.billboards.some((kept) => kept.id === id));
  const holds = page.getByRole("table", { name: "Changes" }).getByRole("row", { name: /^Hold/ });
  await expect(holds).toHaveCount(added.length);
  await expect(holds.filter({ hasText: added[0].id })).toHaveCount(1);
  await expectAccessible(page);

  await rename("Spring");
  await page.goto(address + QUIET);
  await expect(button(page, "Saved")).toBeVisible();
  await typeValue(page, "Budget", "200");
  await button(page, "Save").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("radio", { name: /Replace “Spring”/ })).toBeChecked();
  await rename("Summer");
  await button(dialog, "Replace").click();
  await expect(button(page, "Saved")).toBeVisible();
  const { revisions } = await api(page, "GET", `plans/revisions?id=${id}`);
  expect(revisions[0]).toMatchObject({ name: "Summer", revision: 4, request: { budget: 200 } });
});

test("typing replaces an amount that gained its currency after the box was entered", async ({ page }) => {
  const release = await hold(page, ({ pathname }) => pathname === "/api/v1/datasets");
  await page.goto(`/?billboards=boards&places=shops&view=Plan&budget=60${QUIET}`);
  const budget = page.getByRole("textbox", { name: "Budget" });
  await budget.focus();
  await expect(budget).toHaveValue("60");
  release();
  await expect(budget).toHaveValue("$60");
  await page.keyboard.type("200");
  await expect(budget).toHaveValue("200");
});
