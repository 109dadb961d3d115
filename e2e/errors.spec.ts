import { expect } from "@playwright/test";
import { bruteForce } from "../test-support/oracle";
import { CITY_URL, city, expectAccessible, expectRanking, makeLink, rows, test } from "./app";
import { billboards, expectColours } from "./map-pixels";

const { matches } = bruteForce(city.billboards, city.places, { radiusM: 1000 });

/** Answers with a shape that the page cannot render. */
const garble = (page, path, json) => page.route(`**${path}`, (route) => route.fulfill({ json }));

test("a crash in the map leaves the list, and the map can be brought back", async ({ page }) => {
  await garble(page, "/api/map/places", { form: "clusters" });
  await page.goto(CITY_URL);
  await expect(page.getByRole("heading", { name: "The map could not be drawn" })).toBeVisible();
  await expectRanking(page, matches);
  await rows(page).first().click();
  await expectAccessible(page);

  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expectColours(page, billboards());
});

test("a crash in a client link's map leaves its headline", async ({ page }) => {
  const link = await makeLink(page, CITY_URL);
  await garble(page, "/api/link/map", { places: { form: "clusters" } });
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "The map could not be drawn" })).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("have a billboard within");

  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expectColours(page, billboards());
});

test("a browser without WebGL is told so, and gets the list", async ({ page }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(CITY_URL);
  await expect(page.getByText("needs WebGL 2")).toBeVisible();
  await expectRanking(page, matches);
  await expectAccessible(page);
});

test("a crash in a page says so, and trying again recovers", async ({ page }) => {
  await garble(page, "/api/v1/datasets", { datasets: 7 });
  await page.goto(CITY_URL);
  await expect(page.getByRole("heading", { name: "Something went wrong" })).toBeVisible();
  await expectAccessible(page);

  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expectRanking(page, matches);
});

test("a proxy's error page is waited out, and a fault in the server is not asked about again", async ({ page }) => {
  let faults = 0;
  await page.route("**/api/v1/plans", (route) => {
    faults++;
    return route.fulfill({ status: 500, json: { error: { code: "internal", message: "It went wrong." } } });
  });
  await page.route("**/api/v1/links", (route) => route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }));
  await page.goto("/plans");
  await expect(page.getByText("It went wrong.")).toBeVisible();
  await expect(page.getByText("cannot be reached just now (status 502)")).toBeVisible();

  await page.waitForRequest("**/api/v1/links");
  await page.unroute("**/api/v1/links");
  await expect(page.getByText("status 502")).toHaveCount(0);
  expect(faults).toBe(1);
});

test("an unknown address says so, and leads to the search", async ({ page }) => {
  expect((await page.goto("/no-such-page")).status()).toBe(404);
  await expect(page.getByRole("heading", { name: "There is no such page" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Go to the search" }).click();
  await expect(page.getByRole("region", { name: "Answer" })).toBeVisible();
});
