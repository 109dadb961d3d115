import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { latLngToCell } from "h3-js";
import { bruteForce, distanceM } from "../test-support/oracle";
import { answered, CITY_URL, city, expectAccessible, findPixel, test, typeValue } from "./app";
import { tidyUpAfterAll } from "./tidy-up";

tidyUpAfterAll();

test("an engineer starts at k = 0, sees the missed billboards, applies the fix and sees none", async ({
  page,
  app,
}) => {
  const request = { radiusM: 1000, ring: { resolution: 8, k: 0 } };
  const lossAt = (place) => bruteForce(city.billboards, [place], request).missed;
  const tab = (name) => page.getByRole("group", { name: "Lab view" }).getByRole("button", { name }).click();
  await page.goto(`/lab${CITY_URL.slice(1)}&resolution=8&k=0`);
  await expect(page.getByRole("status")).toContainText(
    `misses ${bruteForce(city.billboards, city.places, request).missed} billboards`,
  );

  const worst = Math.max(...city.places.map(lossAt));
  await tab("Worst");
  await page.getByRole("list", { name: "Worst places" }).getByRole("button").first().click();
  await tab("Inspect");
  await expect(page.getByRole("heading", { name: `This ring misses ${worst} of` })).toBeVisible();
  await expect(page.getByText(/The nearest missed billboard is .* 1 ring away/)).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: /Fix: k = \d/ }).click();
  await expect(
    page.getByText("This search missed 0 billboards").or(page.getByText("Exact: every circle")),
  ).toBeVisible();
  await expect(page.getByRole("heading", { name: "This ring misses none" })).toBeVisible();
  await expect(page.getByText("Billboards can be missed")).toHaveCount(0);

  await tab("Grid");
  await page.getByRole("button", { name: /^Resolution 9, k = 2:/ }).click();
  await expect(page).toHaveURL(/resolution=9&k=2/);
  await expectAccessible(page);
  await tab("Indexes");
  await page.getByRole("radio", { name: "Geohash 6 and neighbours" }).check();
  await expect(page.getByRole("row", { name: /Full scan/ })).toContainText(String(city.billboards.length));
  await tab("Funnel");
  await expect(page.getByRole("textbox", { name: "SQL" })).toHaveValue(/h3kRing/);
  const copied = await page.getByRole("textbox", { name: "SQL" }).inputValue();
  const cwd = app.env.NEARBOARD_DATA;
  writeFileSync(join(cwd, "query.sql"), copied);
  expect(Number(execSync(copied.match(/^-- (curl .*)$/m)[1], { cwd, stdio: "pipe" }))).toBe(
    bruteForce(city.billboards, city.places, { radiusM: 1000, ring: { resolution: 9, k: 2 } }).matches.length,
  );

  const pentagon = latLngToCell(39.1, 122.3, 7);
  await typeValue(page, "Go to a cell", pentagon);
  await expect(page.getByRole("region", { name: "Key" })).toContainText(`${pentagon}Pentagon at resolution 7`);
});

test("on a phone the lab follows its data, keeps the map clear, and advises no ring that it refuses", async ({
  page,
  app,
}) => {
  const importAt = async (at) => {
    for (const kind of ["billboards", "places"])
      await app.command("import", kind, app.file("moved.csv", `id,lat,lon\none,${at}`), "--name", "moved");
  };
  await importAt("40.751,-73.981");
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("/lab?billboards=moved&places=moved&radius=20km&resolution=10&k=1");
  await expect(page).toHaveURL(/probe=40.751/);
  const key = page.getByRole("region", { name: "Key" });
  await expect(key).toContainText("Hexagon at resolution 10");
  const [map, box] = [await page.locator("#map").boundingBox(), await key.boundingBox()];
  expect(box.y).toBeGreaterThan(map.y + map.height);

  await importAt("51.501,-0.121");
  await page.evaluate(() => window.dispatchEvent(new Event("visibilitychange")));
  await expect(page).toHaveURL(/probe=51.501/);
  await expect(page).toHaveURL(/map=[\d.]+\/51\.5/);
  await page.getByRole("button", { name: "Question", exact: true }).click();
  await expect(page.getByText("a ring that is always enough is too large to compute")).toBeVisible();
});

test("a click on the map lists what is nearby, nearest first, and filters it", async ({ page }) => {
  const at = { lat: 40.7531, lon: -73.9731 };
  await page.goto(`${CITY_URL}&map=19/${at.lat}/${at.lon}&near-radius=900m`);
  await answered(page);
  await page.mouse.click(...(await findPixel(page, at)));
  await expect(page).toHaveURL(/near=/);
  const [lat, lon] = new URL(page.url()).searchParams.get("near").split(",").map(Number);
  const metres = (billboard) => distanceM(billboard, { lat, lon });
  const near = city.billboards
    .filter((billboard) => metres(billboard) <= 900)
    .sort((a, b) => metres(a) - metres(b) || (a.id < b.id ? -1 : 1));
  const card = page.getByRole("region", { name: "Nearby" });
  await expect(card.getByRole("heading")).toHaveText(`${near.length} billboards near this point`);

  await card.getByLabel("Filter by").selectOption("format");
  await card.getByRole("checkbox", { name: /Poster/ }).check();
  const posters = near.filter(({ format }) => format === "Poster").map(({ id }) => id);
  await expect(card.getByRole("heading")).toHaveText(`${posters.length} billboards near this point`);
  await expect(card.getByRole("list", { name: "Nearest first" }).getByRole("listitem")).toContainText(posters);
  await expectAccessible(page);
});
