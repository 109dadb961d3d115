import { expect } from "@playwright/test";
import { toCsv } from "../test-support/synthetic-points";
import { answered, count, expectAccessible, rows, settled, test, typeValue } from "./app";
import { tidyUpAfterAll } from "./tidy-up";

/** More rows than the grid's track holds. Synthetic: all cost the same, so the rank is the number in the id. */
const MANY = 240_000;
const MANY_URL = "/?billboards=many&places=hub&map=3/40/-100";
const FEW_URL = "/?billboards=few&places=hub&map=3/40/-100";
const FEW = Array.from({ length: 130 }, (_, index) => ({
  ...{ id: `F${index + 1}`, name: `${index + 1} ${index % 10 ? "Oak" : "Elm"} St`, lat: 40 + index / 1e5, lon: -100 },
  ...{
    reach: 90_000 - 500 * index,
    cost: 100 + index,
    vendor: ["North", "South", "West"][index % 3],
    Lit: index % 2 ? "Yes" : "No",
  },
}));

const load = (app, kind, name, text, ...more) =>
  app.command("import", kind, app.file(`${name}.csv`, text), "--name", name, ...more);

tidyUpAfterAll();

test.beforeAll(async ({ app }) => {
  await load(app, "billboards", "few", toCsv(FEW), "--currency", "USD");
  await load(app, "places", "hub", "id,name,lat,lon\nH,Hub,40.00001,-100.00001");
});

const getGrid = (page) => page.getByRole("grid");
const findRow = (page, number) => getGrid(page).locator(`[aria-rowindex="${number + 1}"]`);
const readAll = (page, key) => new URL(page.url()).searchParams.getAll(key);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const tick = (page, id, options) => page.getByRole("checkbox", { name: `Select ${id}`, exact: true }).click(options);
const readTopRow = (page) =>
  getGrid(page).evaluate((grid) => {
    const { left, top } = grid.getBoundingClientRect();
    return Number(document.elementFromPoint(left + 90, top + 42).closest("[role=row]")?.ariaRowIndex) - 1;
  });

test("the thumb reaches the last of very many rows, and the wheel and keys go row by row", async ({ page, app }) => {
  const many = Array.from(
    { length: MANY },
    (_, index) => `M${index + 1},${40 + (index % 500) / 1e5},-100.001,${2 * MANY - index},100`,
  );
  await load(app, "billboards", "many", ["id,lat,lon,reach,cost", ...many].join("\n"));
  const offsets = [];
  page.on("request", (request) => request.url().endsWith("/grid/page") && offsets.push(request.postDataJSON().offset));
  await page.goto(MANY_URL);
  await answered(page);
  await expect(getGrid(page)).toHaveAttribute("aria-rowcount", String(MANY + 2));
  expect(offsets).toEqual([]);

  await getGrid(page).evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(findRow(page, MANY)).toContainText(`${count(MANY)}M${MANY}`);
  await expect(findRow(page, MANY)).toBeInViewport();
  expect(offsets).toEqual([MANY - 100]);
  expect(await rows(page).count()).toBeLessThan(30);

  await page.goto(`${MANY_URL}&page=1201`);
  await answered(page);
  await expect.poll(() => readTopRow(page)).toBe(120_001);
  await findRow(page, 120_003).getByRole("gridcell").nth(1).hover();
  await page.mouse.wheel(0, 28 * 200);
  await expect(findRow(page, 120_201)).toContainText("M120201");
  await expect.poll(() => readTopRow(page)).toBe(120_201);

  await findRow(page, 120_203).getByRole("gridcell").nth(1).focus();
  for (const [key, number] of [
    ["ArrowDown", 120_204],
    ["End", MANY],
    ["ArrowUp", MANY - 1],
    ["Home", 1],
  ]) {
    await page.keyboard.press(key);
    await expect(findRow(page, number).locator(":focus")).toHaveText(`M${number}`);
    await expect(findRow(page, number).locator(":focus")).toBeInViewport();
  }
  await page.getByRole("checkbox", { name: "Select all" }).click();
  await expect(page.getByText("At most 3,000 billboards can be selected")).toBeVisible();
});

test("sorting, finding, columns and subtotals change the view and no answer", async ({ page }) => {
  await page.goto(FEW_URL);
  await answered(page);
  await expect(page.getByRole("columnheader", { name: "Market" })).toHaveCount(0);
  await press(page, "Price");
  await press(page, "Price");
  await expect(rows(page).first()).toContainText("130130 Oak St");
  await expect(page.getByRole("columnheader", { name: "Price" })).toHaveAttribute("aria-sort", "descending");

  await press(page, "Columns");
  await page.getByRole("checkbox", { name: "Lit" }).check();
  await page.getByRole("checkbox", { name: "CPM" }).uncheck();
  await press(page, "Move Weekly impressions earlier");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await page.getByRole("searchbox", { name: "Find in the grid" }).fill("elm");
  await expect.poll(() => readAll(page, "find")).toEqual(["elm"]);
  await page.reload();
  await answered(page);
  await expect(rows(page).first()).toContainText(/121 Elm St30,000F121.*No$/);
  await expect(page.getByRole("columnheader", { name: "CPM" })).toHaveCount(0);
  await expect(findRow(page, 14)).toContainText("13 billboards");
  await expect(page.getByRole("region", { name: "Answer" })).toContainText("130");
  expect(await page.getByRole("link", { name: "Present" }).getAttribute("href")).not.toMatch(/find|sort/);

  await press(page, "Clear the find box");
  await page.getByRole("combobox", { name: "Subtotals" }).selectOption("vendor");
  const table = page.getByRole("table", { name: "Subtotals by vendor" });
  for (const label of ["North", "South", "West", "Total"]) {
    const own = FEW.filter(({ vendor }) => label === "Total" || vendor === label);
    const sum = (field) => count(own.reduce((total, row) => total + row[field], 0));
    await expect(table.getByRole("row", { name: label })).toContainText(
      `${label}${own.length}$${sum("cost")}${sum("reach")}`,
    );
  }
  await press(page, "Weekly impressions");
  await expect(table.getByRole("rowheader")).toHaveText(["North", "South", "West", "Total"]);
  await expectAccessible(page);
  await press(page, "South");
  await expect(findRow(page, 44)).toContainText("43 billboards");
  await press(page, "Remove South");
  await expect(table).toBeVisible();
});

test("a selection is pinned, banned and repriced in single steps that can be undone", async ({ page }) => {
  await page.goto(`${FEW_URL}&pin=F2&pin=F7&ban=few/F7`);
  await answered(page);
  await expect(findRow(page, 2)).toContainText("Pinned");
  await expect(findRow(page, 7)).toContainText("StBanned");
  await findRow(page, 1).getByRole("gridcell").nth(1).focus();
  for (const key of ["Space", "ArrowDown", "ArrowDown", "Shift+Space"]) await page.keyboard.press(key);
  await expect(getGrid(page).locator("[tabindex='0']")).toHaveCount(1);
  await press(page, "Ban");
  const read = () => [readAll(page, "pin"), readAll(page, "ban")];
  const [before, after] = [
    [["F2"], ["few/F7"]],
    [[], ["few/F7", "few/F1", "few/F2", "few/F3"]],
  ];
  await expect.poll(() => read().map((ids) => ids.filter(Boolean))).toEqual(after);
  await expectAccessible(page);
  await press(page, "Undo");
  await expect.poll(read).toEqual(before);
  await page.keyboard.press("Control+Shift+z");
  await expect.poll(() => readAll(page, "ban")).toEqual(after[1]);
  await page.goBack();
  await expect(findRow(page, 2)).toContainText("Pinned");

  await getGrid(page).evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await tick(page, "F128", { modifiers: ["Shift"] });
  await expect(page.getByText("128 selected")).toBeVisible();
  await press(page, "Reprice");
  await typeValue(page, "Change from the list price", "-10%");
  await expect.poll(() => readAll(page, "price")).toHaveLength(128);
  expect(readAll(page, "price")).toContain("few/F101=180");
  await page.getByRole("searchbox", { name: "Find in the grid" }).fill("F101");
  await expect(page.getByText("128 selected, 127 of them hidden")).toBeVisible();
  await press(page, "Reprice");
  await expect(page.getByRole("textbox", { name: "Change from the list price" })).toBeFocused();
  await expect(page.getByText("This replaces 128 negotiated rates.")).toBeVisible();
  await page.keyboard.press("Escape");
  await press(page, "Clear the find box");
  await expect(findRow(page, 2)).toContainText("Pinned");
  await getGrid(page).evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await press(page, "Clear");
  await page.keyboard.press("Control+z");
  await expect.poll(() => readAll(page, "price")).toEqual([]);
  await findRow(page, 129).getByRole("gridcell").nth(1).press("Enter");
  await expect(findRow(page, 129)).toHaveAttribute("aria-current", "true");
});

test("a plan's rows take a rate and a ban, and lose their ticks when they leave it", async ({ page }) => {
  await page.goto(`${FEW_URL}&view=Plan&budget=410&goal=impressions`);
  // A first plan shows while a better one is sought, and the screen is dimmed again when that comes.
  const solved = async () => {
    await expect(page.getByRole("button", { name: "Save", exact: true })).toBeEnabled();
    await settled(page);
  };
  const planned = rows(page, "Planned billboards");
  await expect(planned).toHaveCount(4);
  await solved();
  await typeValue(page, "Four-week price of F1", "90");
  await expect(findRow(page, 5)).toContainText("$396");
  await solved();
  await tick(page, "F2");
  await tick(page, "F3");
  await press(page, "Ban F2");
  await expect(planned.filter({ hasText: "F5" })).toHaveCount(1);
  await expect(page.getByText("1 selected")).toBeVisible();
  await solved();
  await expectAccessible(page);
  await press(page, "Undo");
  await expect(planned.filter({ hasText: "F2" })).toHaveCount(1);
  expect(readAll(page, "price")).toEqual(["few/F1=90"]);

  await page.setViewportSize({ width: 390, height: 844 });
  await getGrid(page).evaluate((grid) => grid.scrollTo(grid.scrollWidth, 0));
  await expect(planned.first().getByRole("gridcell").nth(1)).toBeInViewport({ ratio: 1 });
  await expect(planned.first().getByRole("button", { name: /^Ban/ })).toBeInViewport();
  await solved();
  await expectAccessible(page);
});
