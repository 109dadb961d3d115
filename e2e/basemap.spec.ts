import { expect } from "@playwright/test";
import { CITY_URL, launch, test } from "./app";

const STYLE = {
  version: 8,
  sources: { streets: { type: "geojson", data: "/mock/streets.json", attribution: "Mock Streets" } },
  layers: [{ id: "roads", type: "line", source: "streets" }],
};

test("streets replace the bundled map when they load, and only then", async ({ page }) => {
  const app = await launch({ NEARBOARD_BASEMAP: "/mock/style.json" });
  const credit = page.locator(".maplibregl-ctrl-attrib");
  try {
    await page.goto(app.url + CITY_URL);
    await expect(credit).toContainText("Natural Earth");

    await page.context().route("**/mock/style.json", (route) => route.fulfill({ json: STYLE }));
    await page
      .context()
      .route("**/mock/streets.json", (route) => route.fulfill({ json: { type: "FeatureCollection", features: [] } }));
    await page.reload();
    await expect(credit).toContainText("Mock Streets");
    await expect(page.getByText(/^[1-9]\d* on the map/)).toBeVisible();

    await page.context().unroute("**/mock/streets.json");
    const failed = page.context().waitForEvent("response", (response) => response.url().endsWith("streets.json"));
    await page.reload();
    await failed;
    await expect(credit).toContainText("Natural Earth");
  } finally {
    await app.close();
  }
});
