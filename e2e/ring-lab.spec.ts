import { expect } from "@playwright/test";
import { latLngToCell } from "h3-js";
import { bruteForce, distanceM } from "../test-support/oracle";
import { CITY_URL, city, expectAccessible, findPixel, settled, test, typeValue } from "./app";

test("an engineer starts at k = 0, sees the missed billboards, applies the fix and sees none", async ({ page }) => {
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

  await tab("Grid");
  await page.getByRole("button", { name: /^Resolution 9, k = 2:/ }).click();
  await expect(page).toHaveURL(/resolution=9&k=2/);
  await expectAccessible(page);
  await tab("Indexes");
  await page.getByRole("radio", { name: "Geohash 6 and neighbours" }).check();
  await expect(page.getByRole("row", { name: /Full scan/ })).toContainText(String(city.billboards.length));
  await tab("Funnel");
  await expect(page.getByRole("textbox", { name: "SQL" })).toHaveValue(/h3kRing/);

  const pentagon = latLngToCell(39.1, 122.3, 7);
  await typeValue(page, "Go to a cell", pentagon);
  await expect(page.getByRole("region", { name: "Key" })).toContainText(`${pentagon}Pentagon at resolution 7`);
});

test("a click on the map lists what is nearby, nearest first, and filters it", async ({ page }) => {
  const at = { lat: 40.7531, lon: -73.9731 };
  await page.goto(`${CITY_URL}&map=19/${at.lat}/${at.lon}&near-radius=900m`);
  await expect(page.getByText(/\d on the map/)).toBeVisible();
  await settled(page);
  await page.mouse.click(...findPixel(page, at));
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
