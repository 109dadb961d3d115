import { expect } from "@playwright/test";
import { answered, CITY_URL, expectAccessible, rows, test } from "./app";

// All files here are synthetic.
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const select = (scope, name) => scope.getByRole("combobox", { name, exact: true });
const give = (page, ...paths) => page.locator("input[type=file]").setInputFiles(paths);
const download = async (page, name) =>
  (await page.request.get(`/api/v1/datasets/rows?kind=billboards&name=${name}`)).text();
const tray = (page) => page.getByRole("region", { name: "Imports" });
const datasetRow = (page, name) =>
  page.getByRole("listitem").filter({ has: page.getByRole("heading", { name, exact: true }) });

test("three grids become one inventory, with a typed vendor and a taken currency", async ({ page, app }) => {
  await page.goto(`${CITY_URL}&radius=20km&hide=others,rings,circles`);
  await answered(page);
  await give(
    page,
    app.file("north.csv", "Panel ID,Lat,Lon,Vendor,4 Week Rate\nN1,40.751,-73.981,Northlight,$900\n"),
    app.file("north.tsv", "Unit #\tLat\tLon\tNet Rate\nS1\t40.752\t-73.982\t700\n"),
    app.file("east.csv", "Site ID,Lat,Lon,Media owner,Price\nE1,40.753,-73.983,Eastway,$800\n"),
  );
  const dialog = page.getByRole("dialog");
  const files = dialog.getByRole("list", { name: "Files" }).getByRole("button");
  await expect(files).toContainText(["Ready", "Has a question", "Ready"]);
  await expect(dialog).toContainText("No audience column");
  await files.nth(1).click();
  await expect(dialog.getByLabel("Dataset name")).toHaveValue("north (2)");
  await dialog.getByLabel("Dataset name").fill("east");
  await expect(button(dialog, "Import this file")).toBeDisabled();
  await dialog.getByLabel("Dataset name").fill("south");
  await dialog.getByLabel("Vendor of all").fill("Southside");
  await expectAccessible(page);
  await button(dialog, "Take USD from the other grids").click();
  await expect(dialog.getByRole("row", { name: "S1" })).toContainText("$700Southside");
  await button(dialog, "Import all").click();
  await expect(files).toContainText(["1 billboard", "1 billboard", "1 billboard"]);
  await button(dialog, "Done").click();
  await expect(rows(page)).toContainText([/S1.*\$700/, /E1.*\$800/, /N1.*\$900/]);
  expect(await download(page, "south")).toContain("Southside");
});

test("a corrected column and an edit both outlast the vendor's next file", async ({ page, app }) => {
  const grid = (...lines) => ["Face ID,Lat,Lon,4 Week Rate,Ours", ...lines].join("\n");
  await page.goto(`${CITY_URL}&radius=20km&hide=others,rings,circles`);
  await answered(page);
  const dialog = page.getByRole("dialog");
  const first = grid("A,40.751,-73.981,$4400,$3300", "B,40.752,-73.982,$2000,$1500", "C,40.753,-73.983,$900,$800");
  await give(page, app.file("harbour.csv", first));
  await select(dialog, "Cost covers").selectOption("week");
  await expect(dialog.getByRole("row", { name: /^A / })).toContainText("$17,600");
  await select(dialog, "Cost").selectOption("Ours");
  await expect(dialog.getByRole("row", { name: /^A / })).toContainText("$3,300");
  await button(dialog, "Import").click();
  await button(dialog, "Done").click();

  await rows(page).filter({ hasText: "$3,300" }).click();
  await button(page, "Edit or move").click();
  const editor = page.getByRole("region", { name: "Editor" });
  await editor.getByLabel("Name").fill("Pier wall");
  await button(editor, "Dates, set-up cost and other details").click();
  await editor.getByRole("textbox", { name: "Free from" }).fill("3/4/2031");
  await editor.getByRole("textbox", { name: "Free until" }).fill("May 30th, 2031");
  await button(editor, "Save").click();
  await expect(editor).toContainText("could be 3 Apr 2031 or 4 Mar 2031");
  await editor.getByRole("textbox", { name: "Free from" }).fill("4 march 2031");
  await expectAccessible(page);
  await button(editor, "Save").click();
  await expect(editor).toHaveCount(0);

  const next = grid("A,40.751,-73.981,$4400,$3300", "B,40.752,-73.982,$2000,$1650", "D,40.754,-73.984,$700,$600");
  await give(page, app.file("harbour.csv", next));
  await expect(dialog).toContainText("Using your choices from last time");
  await expect(dialog).toContainText("This replaces the 3 billboards of “harbour”");
  await button(dialog, "Review changes").click();
  const changed = dialog.getByRole("table", { name: "Changed rows" });
  await expect(changed.getByRole("row")).toContainText([/NewD/, /GoneC/, /RepricedB.*\$1,500\$1,650/]);
  await expect(dialog).toContainText("Your edits to 1 billboard are carried forward");
  await expectAccessible(page);
  await button(dialog, "Replace").click();
  await button(dialog, "Done").click();
  await expect(rows(page)).toContainText([/\$600/, /\$1,650/, /Pier wall.*\$3,300/]);
  expect(await download(page, "harbour")).toContain("2031-03-04/2031-05-30");

  await page.goto("/datasets");
  await button(datasetRow(page, "harbour"), "Columns").click();
  await select(dialog, "Cost").selectOption("4 Week Rate");
  await button(dialog, "Review changes").click();
  await expect(changed).toContainText("$3,300$4,400");
  await button(dialog, "Keep the old one").click();
  await expect(dialog).toContainText("“harbour” is as it was");
});

test("a stray is corrected in one click, before the import or after its page has gone", async ({ page, app }) => {
  const shops = Array.from({ length: 30 }, (_, at) => `P${at},40.7${at + 10}1,-73.9${at + 10}1`);
  const file = app.file("strays.csv", ["Store Number,Lat,Lon", ...shops, "lost,40.7201,73.9201"].join("\n"));
  const dialog = page.getByRole("dialog");
  await page.goto("/datasets");
  await give(page, file);
  await button(dialog, "Correct these positions").click();
  await expect(dialog).toContainText("31 rows can be imported");
  await button(dialog, "Remove Stray rows are corrected").click();
  await button(dialog, "Import").click();
  await expect(dialog).toContainText("1 row rejected");

  await page.reload();
  await tray(page).getByRole("button", { name: "1 rejected" }).click();
  await button(dialog, "Correct these positions").click();
  await expect(dialog).toContainText("Imported 31 places");
  await button(dialog, "Done").click();
  await expect(tray(page)).toHaveCount(0);
});

test("an import outlives its page, shows in another tab, and can be cancelled", async ({ page, app, context }) => {
  await page.goto("/datasets");
  const other = await context.newPage();
  await other.goto("/datasets");
  const dialog = other.getByRole("dialog");
  const endless = `id,lat,lon\n${"a,40.5,-73.5\n".repeat(5_000_000)}`;
  await give(other, app.file("long.csv", endless), app.file("short.csv", "id,lat,lon\nb,40.751,-73.981\n"));
  await expect(dialog.getByRole("list", { name: "Files" }).getByRole("button")).toContainText(["Ready", "Ready"]);
  await button(dialog, "Import all").click();
  const jobs = tray(page).getByRole("listitem");
  await expect(jobs).toHaveCount(2);
  await other.close();

  await page.reload();
  const [long, short] = ["long", "short"].map((hasText) => jobs.filter({ hasText }));
  await expect(long).toContainText("rows read");
  await button(long, "Cancel").click();
  await expect(long).toContainText("Cancelled");
  await expect(short).toContainText("1 place");
  await expect(datasetRow(page, "short")).toBeVisible();
  await expect(datasetRow(page, "long")).toHaveCount(0);
  await expectAccessible(page);
  for (const job of [long, short]) await button(job, "Dismiss").click();
  await expect(tray(page)).toHaveCount(0);
});
