import { expect } from "@playwright/test";
import { toCsv } from "../test-support/synthetic-points";
import { CITY_URL, city, expectAccessible, rows, settled, test, typeValue } from "./app";
import { billboards, expectColours } from "./map-pixels";
import { tidyUpAfterAll } from "./tidy-up";

const QUIET = "&hide=matches,others,places,circles,rings";
const planned = (page) => rows(page, "Planned billboards");
const cost = (page) =>
  page
    .getByRole("term")
    .filter({ hasText: /^Cost$/ })
    .locator("+ dd");
const title = (page) => page.getByRole("region", { name: "Answer" }).getByRole("heading");

async function startSaving(page) {
  await page.getByRole("button", { name: "Save", exact: true }).click();
  return page.getByRole("dialog");
}

async function finishSaving(page, button, name) {
  if (name) await page.getByRole("dialog").getByLabel("Name").fill(name);
  await page.getByRole("dialog").getByRole("button", { name: button }).click();
  await expect(page.getByRole("button", { name: "Saved" })).toBeVisible();
}

tidyUpAfterAll();

test("a saved plan is never replaced or solved again unawares, and each revision opens", async ({ page, app }) => {
  const importAt = (price) =>
    app.command(
      "import",
      "billboards",
      app.file("rates.csv", toCsv(city.billboards.map((row) => ({ ...row, cost: price })))),
      "--name",
      "rates",
    );
  await importAt(100);
  await page.goto(`/?billboards=rates&places=shops&brand=Acme&radius=50m&view=Plan&budget=250${QUIET}`);
  await startSaving(page);
  await finishSaving(page, "Save", "Autumn");
  await page.waitForURL(/revision=1/);
  const first = page.url();

  await importAt(70);
  await page.goto("/plans");
  const row = page.getByRole("listitem").filter({ hasText: "Autumn" }).first();
  await row.getByRole("button", { name: "Rename" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("Autumn final");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(row).toContainText("2 revisions");
  await page.goto(first);
  await expect(title(page)).toHaveText("Autumn final");
  await expect(page.getByRole("button", { name: "Saved" })).toBeVisible();
  await expect(cost(page)).toHaveText("200");

  await page.getByRole("button", { name: "Plan again on today's data" }).click();
  await expect(cost(page)).toHaveText("210");
  await expect(title(page)).toHaveText("A plan for Acme");
  await expect(page.getByText("Not saved, and solved on today's data.")).toBeVisible();
  const replace = (await startSaving(page)).getByRole("radio", {
    name: /Replace “Autumn final” Acme within 50 m · 2 billboards for 200/,
  });
  await expect(replace).toBeChecked();
  await expectAccessible(page);
  await finishSaving(page, "Replace");
  await page.waitForURL(/revision=3/);

  await page.goto(page.url().replace("brand=Acme", "brand=Zenith") + QUIET);
  await expect((await startSaving(page)).getByRole("radio", { name: /Save as a new plan/ })).toBeChecked();
  await finishSaving(page, "Save");
  await expect(title(page)).toHaveText("Zenith");

  await page.goto("/plans");
  await expect(row).toContainText("Cost 210");
  await row.getByText("3 revisions").click();
  await row.getByRole("link", { name: "Revision 2" }).click();
  await expect(page.getByText("This is revision 2 of 3")).toBeVisible();
  await expect(cost(page)).toHaveText("200");
  await page.getByRole("link", { name: "Open the latest" }).click();
  await expect(cost(page)).toHaveText("210");

  await page.goto("/plans");
  for (const name of ["Autumn final", "Zenith"]) {
    const doomed = page.getByRole("listitem").filter({ has: page.getByRole("link", { name, exact: true }) });
    await doomed.getByRole("button", { name: "Delete" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect(doomed).toHaveCount(0);
  }
  await page.goto(first);
  await expect(page.getByText("This plan has been deleted.")).toBeVisible();
  await settled(page);
  await expect(cost(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Make a new plan" }).click();
  await expect(cost(page)).toHaveText("210");
});

test("pasted ids are banned in any spelling, up to 3,000 of the longest, and the rest are named", async ({
  page,
  app,
}) => {
  const long = Array.from({ length: 2997 }, (_, index) => `${index}`.padEnd(400, "x"));
  const [{ lat, lon }] = city.places;
  const boards = ["A1", "A2", "A3", ...long, "Dear", "Spare"].map((id, index) => ({ id, lat, lon, cost: index + 1 }));
  await app.command("import", "billboards", app.file("ids.csv", toCsv(boards)), "--name", "ids");
  await page.goto(`/?billboards=ids&places=shops&radius=50m&view=Plan&budget=5000${QUIET}`);
  await expect(planned(page)).toContainText(["A1"]);
  await typeValue(page, "Budget", "5.000");
  await expect(page.getByText("Write 5000, or 5 for the fraction.")).toBeVisible();
  await typeValue(page, "Budget", "5k");

  await page.context().grantPermissions(["clipboard-write"]);
  await page.getByRole("button", { name: "Ban a list" }).click();
  const ban = async (text) => {
    await page.getByLabel("Ids to ban").fill("");
    await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await page.keyboard.press("ControlOrMeta+v");
    await page.getByRole("button", { name: "Ban", exact: true }).click();
  };
  await ban('A1 a2\t"A3", Z9');
  await expect(page.getByText("Banned 3 ids. Not banned, as no billboard has the id: Z9.")).toBeVisible();
  await expect(page.getByLabel("Ids to ban")).toHaveValue("Z9");
  await expect(page.getByRole("button", { name: "Remove Banned A2" })).toBeVisible();
  await expect(cost(page)).toHaveText("4");

  await ban(long.join("\n"));
  await expect(planned(page)).toContainText(["Dear"]);
  await ban("Spare");
  await expect(page.getByText("Pin or ban at most 3,000 ids.")).toBeVisible();
  await page.getByRole("button", { name: "Export" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  expect(await download.failure()).toBeNull();
  await startSaving(page);
  await finishSaving(page, "Save", "Many bans");
  await page.waitForURL(/revision=1/);
  await page.reload();
  await expect(title(page)).toHaveText("Many bans");
  await expect(cost(page)).toHaveText("3,001");

  await page.getByRole("link", { name: "Present" }).click();
  await expect(page.getByRole("heading")).toContainText("locations have a billboard within 50 m");
  expect([...new URL(page.url()).searchParams.keys()].filter((key) => key !== "map")).toEqual(["plan", "revision"]);
  await page.getByRole("button", { name: "Leave the presentation" }).click();
  await expect(title(page)).toHaveText("Many bans");
  await page.goto("/plans");
  await page.getByRole("listitem").filter({ hasText: "Many bans" }).getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("link", { name: "Many bans" })).toHaveCount(0);
});

test("Present keeps a filter and its datasets, and its address never shows them", async ({ page }) => {
  await page.goto(`${CITY_URL}&brand=Acme&radius=50m&where=cost<=1${QUIET}`);
  await expect(page.getByText(/billboards are that near, but left out by the filters/)).toBeVisible();
  const addresses = [];
  page.on("framenavigated", (frame) => frame.url().includes("/present") && addresses.push(frame.url()));
  await page.getByRole("link", { name: "Present" }).click();
  const none = /^0 of 8 Acme locations/;
  await expect(page.getByRole("heading")).toHaveText(none);
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText(none);
  expect(addresses.length).toBeGreaterThan(1);
  expect(addresses.filter((address) => /cost|boards|shops/.test(address))).toEqual([]);
  await page.getByRole("button", { name: "Leave the presentation" }).click();
  await expect(page.getByRole("button", { name: "Remove Cost ≤ 1" })).toBeVisible();
});

test("a view wider than half of the Earth, used as the area, keeps what is in it", async ({ page }) => {
  await page.setViewportSize({ width: 1600, height: 720 });
  await page.goto(`${CITY_URL}&radius=50m&map=1.40/40.00000/-74.00000${QUIET}`);
  const headline = page.getByRole("heading", { name: /^\d+ billboards within/ });
  const before = await headline.textContent();
  await page.getByRole("button", { name: "Limit to an area" }).click();
  const totals = page.waitForResponse(
    (response) => /totals/.test(response.url()) && response.request().postData().includes("area"),
  );
  await page.getByRole("button", { name: "Use this view" }).click();
  expect((await (await totals).json()).matched).toBe(Number.parseInt(before, 10));
});

test("once its dataset has gone, Present still draws a saved plan, and names no dataset", async ({ page, app }) => {
  await app.command("import", "billboards", app.file("going.csv", toCsv(city.billboards)), "--name", "going");
  const search = "billboards=going&places=shops&brand=Acme";
  await page.goto(`/?${search}&view=Plan&budget=250${QUIET}`);
  await startSaving(page);
  await finishSaving(page, "Save", "Orphan");
  await page.waitForURL(/revision=1/);
  const saved = new URL(page.url()).searchParams.get("plan");
  await page.request.delete("/api/v1/datasets?kind=billboards&name=going");

  await page.goto(`/present?${search}`);
  await expect(page.getByText("This search cannot be shown.")).toBeVisible();
  await expect(page.locator("body")).not.toContainText(/going|"boards"/, { useInnerText: true });
  await page.goto(`/present?plan=${saved}&revision=1`);
  await expect(page.getByRole("heading")).toContainText("Acme locations have a billboard");
  await expectColours(page, billboards());
});
