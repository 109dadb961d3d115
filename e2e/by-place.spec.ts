import { expect } from "@playwright/test";
import { expectAccessible, settled, test } from "./app";
import { tidyUpAfterAll } from "./tidy-up";

// Synthetic. The shops are 11 km apart, and the third has no billboard.
const BOARDS = `id,name,lat,lon,reach,cost,Status,Facing
a1,Mill Road,40.701,-74,12000,100,Live,N
a2,Mill Lane,40.702,-74,30000,150,Live,S
a3,Mill Tower,40.703,-74,90000,900,Live,E
b1,Dock Street,40.801,-74,8000,200,Live,W
b2,Dock Gate,40.801,-74,9000,120,Built,W
c1,Far Field,40.92,-74,5000,100,Built,N`;
const SEARCH = "/?billboards=few&places=three&units=km&where=Status%3DLive";

tidyUpAfterAll();

test.beforeAll(async ({ app }) => {
  await app.command("import", "billboards", app.file("few.csv", BOARDS), "--name", "few", "--currency", "USD");
  const shops = app.file("three.csv", "id,name,lat,lon\ns1,Acme,40.7,-74\ns2,Acme,40.8,-74\ns3,Acme,40.9,-74");
  await app.command("import", "places", shops, "--name", "three");
});

test("a swap changes one billboard, Undo takes it back, and it lasts through a reload", async ({ page }) => {
  await page.goto(`${SEARCH}&view=Plan&budget=500`);
  await page.getByRole("button", { name: "By place", exact: true }).click();
  const table = page.getByRole("table", { name: "Billboards by place" });
  const bought = table.getByRole("button", { name: /^\d / });
  await expect(bought).toHaveText([/1Mill Roada1/, /2Dock Streetb1/]);
  await expect(table).toContainText("Uncovered: no billboard in range.");

  await table.getByRole("button", { name: "Swap a1…" }).click();
  await expect(table.getByRole("row", { name: /Mill Tower/ })).toContainText("$600 over the budget");
  await expect(table.getByRole("button", { name: "Swap a1 for a3" })).toBeDisabled();
  await expectAccessible(page);
  await table.getByRole("button", { name: "Swap a1 for a2" }).click();
  await expect(bought).toHaveText([/1Mill Lanea2/, /2Dock Streetb1/]);

  await page.getByRole("button", { name: "Undo" }).click();
  await expect(bought).toHaveText([/a1/, /b1/]);
  await page.getByRole("button", { name: "Redo" }).click();
  await expect(page).toHaveURL(/lock=/);
  await page.reload();
  await page.getByRole("button", { name: "By place", exact: true }).click();
  await expect(bought).toHaveText([/a2/, /b1/]);
  await page.getByRole("button", { name: "Unlock", exact: true }).click();
  await expect(bought).toHaveText([/a1/, /b1/]);
});

test("on a phone the alternatives fill the window, and say that a pin would go", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`${SEARCH}&view=Plan&budget=500&pin=few/a1`);
  await page.getByRole("button", { name: "By place", exact: true }).click();
  await page.getByRole("button", { name: "Swap a1…" }).click();
  await expect(page.getByText("It is pinned, and a swap lifts its pin.")).toBeVisible();
  await expect(page.getByRole("row", { name: /Mill Tower/ })).toContainText("facing E");
  await expect(page.getByRole("button", { name: "Show the map again" })).toBeVisible();
  await expect(page.getByRole("row", { name: /Mill Tower/ })).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});

test("a billboard that is left out names every rule, and its coordinate opens on the match", async ({ page }) => {
  await page.goto(`${SEARCH}&site=40.801,-74`);
  const card = page.getByRole("region", { name: "Selected billboard" });
  await expect(card).toContainText("Ranks 4 of 4: fewer impressions than 100% of the other matches");
  await expect(card.getByRole("option")).toHaveText([/^Rank 4 .*b1$/, /^Left out .*b2$/]);
  await expect(card.getByRole("link", { name: "Street View" })).toHaveAttribute("href", /map_action=pano.*heading=90/);

  await page.getByLabel("Find in the grid").fill("far field");
  const leftOut = page.getByRole("region", { name: "Left out" });
  await expect(leftOut).toContainText("the nearest place, Acme s3, is 2.22 km away, and its radius is 1 km.");
  await expect(leftOut).toContainText("the filter is “Status is Live”, and this has “Built”.");
  await leftOut.getByRole("button", { name: "c1 Far Field" }).click();
  await expect(card).toContainText("Why it is left out");
  await settled(page);
  await expectAccessible(page);
});
