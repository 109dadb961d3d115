import { expect } from "@playwright/test";
import { connectAssistant } from "../test-support/assistant";
import { expectAccessible, rows, test } from "./app";

test("an assistant's link opens its ranking on the map", async ({ page, app }) => {
  const assistant = await connectAssistant({ ...app.env, PORT: new URL(app.url).port });
  const question = { billboards: ["boards"], places: "shops", brands: ["acme"], radiusM: 402.336, costWeight: 0.1 };
  const filters = [{ column: "format", operator: "!=", value: "Poster" }];
  const answer = await assistant
    .ask("search", { ...question, filters, limit: 100 })
    .finally(() => assistant.client.close());
  await page.goto(answer.mapUrl);
  await expect(page.getByRole("heading", { name: `${answer.matched} billboards within 0.25 mi` })).toBeVisible();
  await expect(rows(page)).toContainText(answer.billboards.map(({ id }) => id));
});

test("the reference page explains each call", async ({ page, app }) => {
  await page.goto("/datasets");
  await page.getByRole("link", { name: "API" }).click();
  const search = page.getByRole("region", { name: "Rank billboards" });
  await expect(search).toContainText(`curl -X POST '${app.url}/api/v1/search'`);
  await search.getByText("Fields of billboards").click();
  await expect(search.getByText("Metres to the nearest place.")).toBeVisible();
  await expectAccessible(page);
});
