import { expect } from "@playwright/test";
import { answered, CITY_URL, expectAccessible, findPixel, rows, settled, test, typeValue } from "./app";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const region = (page, name) => page.getByRole("region", { name, exact: true });
const box = (page, name) => page.getByRole("textbox", { name, exact: true });
const param = (page, key) => new URL(page.url()).searchParams.get(key);
const height = async (locator) => (await locator.boundingBox()).height;
const LYON = { lat: 45.76, lon: 4.84 };

async function open(page, url = CITY_URL) {
  await page.goto(url);
  await answered(page);
}

/** Synthetic. It is removed again, since other journeys open on the newest datasets. */
async function withDataset(app, kind, name, csv, work) {
  await app.command("import", kind, app.file(`${name}.csv`, csv), "--name", name);
  try {
    await work();
  } finally {
    await fetch(`${app.url}/api/v1/datasets?${new URLSearchParams({ kind, name })}`, { method: "DELETE" }).then(
      ({ status }) => expect(status).toBe(200),
    );
  }
}

test("the grid is dragged up, fills the window and folds, over one map", async ({ page }) => {
  await open(page);
  const [grid, handle] = [region(page, "Grid"), page.getByRole("separator", { name: "Height of the map" })];
  const canvas = await page.locator(".maplibregl-canvas").elementHandle();
  const first = await height(grid);
  await expectAccessible(page);

  const { x, y, width } = await handle.boundingBox();
  await page.mouse.move(x + width / 2, y + 4);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y - 116, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => height(grid)).toBeCloseTo(first + 120, -1);
  await handle.press("ArrowDown");
  await expect.poll(() => height(grid)).toBeLessThan(first + 110);
  const chosen = await height(grid);

  await button(page, "Fill the window with the grid").click();
  await expect.poll(() => height(grid)).toBeGreaterThan(page.viewportSize().height - 12);
  await button(page, "Fold the grid").click();
  await expect.poll(() => height(grid)).toBeLessThan(45);
  await button(page, "Unfold the grid").click();
  await expect.poll(() => height(grid)).toBeCloseTo(chosen, -1);
  await button(page, "Hide the question").click();
  expect(await canvas.evaluate((element) => element.isConnected)).toBe(true);

  await page.reload();
  await expect(button(page, "Show the question")).toBeVisible();
  await expect.poll(() => height(grid)).toBeCloseTo(chosen, -1);
});

test("Back undoes a typed value, a whole drag, a view and a budget, and Forward redoes", async ({ page }) => {
  await open(page);
  await typeValue(page, "Radius value", "2 km");
  await expect.poll(() => param(page, "radius")).toBe("2000m");

  const slider = await page.getByRole("slider", { name: "Cost weight" }).boundingBox();
  await page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2);
  await page.mouse.down();
  for (const share of [0.65, 0.8, 1]) {
    const before = param(page, "cost");
    await page.mouse.move(slider.x + share * slider.width, slider.y + slider.height / 2);
    await expect.poll(() => param(page, "cost")).not.toBe(before);
  }
  await page.mouse.up();
  await button(page, "Plan").click();
  await expect.poll(() => param(page, "view")).toBe("Plan");
  await typeValue(page, "Budget", "9000");
  await expect.poll(() => param(page, "budget")).toBe("9000");

  await page.goBack();
  await expect(box(page, "Budget")).toHaveValue("");
  await page.goBack();
  await expect(box(page, "Cost weight value")).toHaveValue("1.00");
  await expect(button(page, "Ranking")).toHaveAttribute("aria-pressed", "true");
  await page.goBack();
  await expect(box(page, "Cost weight value")).toHaveValue("0.50");
  await page.goBack();
  await expect(box(page, "Radius value")).toHaveValue("1 km");
  await page.goForward();
  await expect(region(page, "Answer")).toContainText("within 2 km");

  // As Next's router does when a render that began before the change comes to its end.
  await page.evaluate((stale) => history.replaceState(history.state, "", stale), CITY_URL);
  expect(param(page, "radius")).toBe("2000m");
});

test("units follow the billboards' country, unless the address says otherwise", async ({ page, app }) => {
  await withDataset(app, "billboards", "lyon", `id,latitude,longitude\nL1,${LYON.lat},${LYON.lon}\n`, async () => {
    const radius = box(page, "Radius value");
    await open(page, "/?billboards=boards&places=shops&units=local");
    await expect(radius).toHaveValue("0.5 mi");
    await expect(page.getByRole("link", { name: "Present" })).toHaveAttribute("href", /units=mi&radius=0\.5mi/);
    await page.getByRole("combobox", { name: "Billboards", exact: true }).selectOption("lyon");
    await expect(radius).toHaveValue("1 km");

    // A bookmark keeps the radius that it was made with.
    await open(page, "/?billboards=boards&places=shops");
    await expect(radius).toHaveValue("1 km");
  });
});

test("the brand box finds a brand in another dataset, and the map goes to a brand out of view", async ({
  page,
  app,
}) => {
  const csv = `brand,latitude,longitude\nL’Étoile,40.755,-73.985\nFaraway,${LYON.lat},${LYON.lon}\n`;
  await withDataset(app, "places", "cafes", csv, async () => {
    await open(page);
    const brands = page.getByRole("combobox", { name: "Brand or category" });
    await brands.fill("LETOILE");
    await page.getByRole("option", { name: /L’Étoile.*in cafes/ }).click();
    await expect(region(page, "Answer")).toContainText("of L’Étoile");
    expect(param(page, "places")).toBe("cafes");
    await settled(page);

    await brands.fill("faraway");
    await page.getByRole("option", { name: /Faraway/ }).click();
    const map = await page.locator(".maplibregl-canvas").boundingBox();
    const offCentre = async () => Math.abs((await findPixel(page, LYON))[1] - map.y - map.height / 2);
    await expect.poll(offCentre).toBeLessThan(5);
  });
});

test("the keyboard reaches each part, and a card takes the focus and gives it back", async ({ page }) => {
  await open(page);
  const focusIn = (id) => expect(page.locator(`#${id}:focus-within`)).toHaveCount(1);
  for (let stop = 0; stop < 3; stop++) await page.keyboard.press("Tab");
  await expect(button(page, "Skip to the map")).toBeFocused();
  await page.keyboard.press("Enter");
  await focusIn("map");
  for (const id of ["grid", "question", "answer", "map"]) {
    await page.keyboard.press("F6");
    await focusIn(id);
  }

  const opener = page.getByRole("button", { name: /^Add a/ });
  await opener.press("Enter");
  const card = region(page, "Editor");
  await expect(card.locator(":focus")).toHaveCount(1);
  await expectAccessible(page);
  const field = card.getByRole("textbox").first();
  const before = await field.inputValue();
  await field.pressSequentially("77");
  await field.press("Escape");
  await expect(field).toHaveValue(before);
  await card.getByRole("button", { name: "Close" }).press("Escape");
  await expect(card).toBeHidden();
  await expect(opener).toBeFocused();
});

test("a phone opens on ranked rows, with a card below the map and the question one tap away", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page);
  await expect(rows(page).nth(2)).toBeInViewport({ ratio: 0.1 });
  await expectAccessible(page);

  await page.getByRole("button", { name: /^Add a/ }).click();
  const [map, card] = [await page.locator(".maplibregl-canvas").boundingBox(), region(page, "Editor")];
  expect((await card.boundingBox()).y).toBeGreaterThanOrEqual(map.y + map.height);
  await card.getByRole("button", { name: "Close" }).click();

  await button(page, "Question").click();
  await typeValue(page, "Radius value", "2 km");
  await expectAccessible(page);
  await button(page, "Answer").click();
  await expect(region(page, "Answer")).toContainText("within 2 km");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
