import { expect } from "@playwright/test";
import { connectAssistant } from "../test-support/assistant";
import { expectAccessible, expectRanking, scrollToRow, test } from "./app";

test("an assistant's link opens its ranking on the map", async ({ page, app }) => {
  const assistant = await connectAssistant({ ...app.env, PORT: new URL(app.url).port });
  const question = { billboards: ["boards"], places: "shops", brands: ["acme"], radiusM: 402.336, costWeight: 0.1 };
  const filters = [{ column: "format", operator: "!=", value: "Poster" }];
  const circles = {
    placeFilters: [{ column: "id", operator: "!=", value: "Acme 1" }],
    radiusRules: [{ column: "category", operator: "=", value: "Gym", radiusM: 900 }],
    closenessWeight: 0.8,
  };
  const answer = await assistant
    .ask("search", { ...question, ...circles, filters, limit: 100 })
    .finally(() => assistant.client.close());
  await page.goto(answer.mapUrl);
  await expect(page.getByRole("heading", { name: `${answer.matched} billboards in range of acme` })).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Radius value" })).toHaveValue("0.25 mi");
  await expect(page.getByText("7 places chosen")).toBeVisible();
  // The assistant was given only the first hundred.
  const ranking = Array.from({ length: answer.matched }, (_, index) => answer.billboards[index]);
  await expectRanking(page, ranking);
  const later = answer.billboards.length - 20;
  await scrollToRow(page, later);
  await expectRanking(page, ranking, later);
});

test("the reference page explains each call", async ({ page, app }) => {
  await page.goto("/datasets");
  await page.getByRole("link", { name: "API" }).click();
  const search = page.getByRole("region", { name: "Rank billboards" });
  await expect(search).toContainText(`curl -X POST '${app.url}/api/v1/search'`);
  await search.getByText("Fields of billboards").click();
  await expect(search.getByText("Metres to the nearest place that it is in range of.")).toBeVisible();
  await expectAccessible(page);
});
