import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { commandJson, startApp } from "../test-support/command";
import { paint, startPhotoServer } from "../test-support/photo-server";
import { test as base, expectAccessible } from "./app";

/** A first run, on a folder that holds nothing. */
const test = base.extend({
  app: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const folder = mkdtempSync(join(tmpdir(), "nearboard-e2e-"));
      const env = { NEARBOARD_DATA: join(folder, "data"), CLICKHOUSE_URL: "", CLICKHOUSE_CLUSTER: "" };
      const { url, stop } = await startApp({ ...env, NEARBOARD_PRIVATE_PHOTOS: "127.0.0.1" });
      const importRows = (kind, content) => {
        writeFileSync(join(folder, "rows.csv"), content);
        return commandJson(["import", kind, join(folder, "rows.csv"), "--name", "own"], env);
      };
      await provide({ url, importRows });
      await stop();
      rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    },
    { scope: "worker", timeout: 300_000 },
  ],
});
test.describe.configure({ mode: "serial" });

const findCard = (page) => page.getByRole("region", { name: "Selected billboard" });
const openRow = (page, text) => page.getByRole("gridcell").getByText(text).first().click();
const expectWidth = (image, width) => expect(image).toHaveJSProperty("naturalWidth", width);

test("a first run welcomes, and leads to the example plan and its pictures", async ({ page }) => {
  await page.goto("/");
  const welcome = page.getByRole("region", { name: "Welcome to Nearboard" });
  await expect(welcome.getByRole("button", { name: "Choose files" })).toBeVisible();
  await expectAccessible(page);
  await welcome.getByRole("link", { name: "Open an example brief" }).click();
  await expect(page.getByText("Synthetic example: Los Angeles").first()).toBeVisible();
  await expect(welcome).toBeHidden();
  await openRow(page, /^\d+ \w+ (St|Ave|Blvd|Rd)$/);
  await expectWidth(findCard(page).getByRole("img", { name: /^Synthetic illustration of/ }), 1280);
  await expectAccessible(page);

  await page.goto("/");
  await welcome.getByRole("button", { name: "Hide this tip" }).click();
  await page.reload();
  await expect(page.getByRole("heading", { name: /Starblobs/ })).toBeVisible();
  await expect(welcome).toBeHidden();
});

test("a grid asks for a shop list, and then a card shows its photo, or why not", async ({ page, app }) => {
  const photos = await startPhotoServer({ "/Main St.jpg": await paint(800, 600).jpeg().toBuffer() });
  const asked = [];
  page.on("request", (request) => asked.push(new URL(request.url()).port));
  await app.importRows(
    "billboards",
    `id,name,lat,lon,Photo URL\na,Pictured,40.711,-74.001,${photos.url}/Main St.jpg\nb,Lost,40.712,-74.002,${photos.url}/gone.jpg`,
  );
  await page.goto("/");
  const next = page.getByRole("region", { name: "Next, a shop list" });
  await expect(next).toBeVisible();
  await app.importRows("places", "id,lat,lon\np,40.71,-74.001");
  await page.goto("/");

  await openRow(page, "Pictured");
  await expect(next).toBeHidden();
  const photo = findCard(page).getByRole("img", { name: "Photo of Pictured" });
  await expectWidth(photo, 800);
  const { headers } = await fetch(app.url + (await photo.getAttribute("src")));
  expect(headers.get("cache-control")).toMatch(/^private, max-age/);
  await photo.click();
  await expectWidth(page.getByRole("dialog").getByRole("img"), 800);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(findCard(page).getByRole("button", { name: "Photo of Pictured" })).toBeFocused();

  await openRow(page, "Lost");
  await expect(findCard(page)).toContainText("The photo cannot be shown. Its server has no such file.");
  await expectAccessible(page);
  expect([photos.requests.length, asked.includes(String(photos.port))]).toEqual([2, false]);
  photos.close();
});

test("a grid that is dropped on the example leaves its brief behind", async ({ page }) => {
  await page.goto("/plans");
  await page.getByRole("link", { name: /^Synthetic example/ }).click();
  await expect(page.getByRole("grid", { name: "Planned billboards" })).toBeVisible();
  const buffer = Buffer.from("id,name,lat,lon\nc,Dropped,40.711,-74.001");
  await page.locator("input[type=file]").setInputFiles({ name: "dropped.csv", mimeType: "text/csv", buffer });
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByRole("grid", { name: "Ranked billboards" })).toContainText("Dropped");
  await expect(page).not.toHaveURL(/plan=|budget=|start=|priority=/);
});
