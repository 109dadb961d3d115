import { expect } from "@playwright/test";
import { answered, CITY_URL, expectAccessible, rows, test } from "./app";
import { params } from "./record-helpers";
import { tidyUpAfterAll } from "./tidy-up";

// All files here are synthetic.
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const select = (scope, name) => scope.getByRole("combobox", { name, exact: true });
async function searchAlone(page) {
  await page.getByRole("link", { name: "Search without the other grids" }).click();
  await expect(page).not.toHaveURL(/billboards=boards/);
  await answered(page);
}

const give = (page, ...paths) => page.locator("input[type=file]").setInputFiles(paths);
const download = async (page, name) =>
  (await page.request.get(`/api/v1/datasets/rows?kind=billboards&name=${name}`)).text();
const tray = (page) => page.getByRole("region", { name: "Imports" });
const datasetRow = (page, name) =>
  page.getByRole("listitem").filter({ has: page.getByRole("heading", { name, exact: true }) });

tidyUpAfterAll();

test("three grids become one inventory, with a typed vendor and a taken currency", async ({ page, app }) => {
  await page.goto(`${CITY_URL}&radius=20km&hide=others,rings,circles`);
  await answered(page);
  await give(
    page,
    app.file("uptown.csv", "Panel ID,Lat,Lon,Vendor,4 Week Rate\nN1,40.751,-73.981,Northlight,$900\n"),
    app.file("uptown.tsv", "Unit #\tLat\tLon\tNet Rate\nS1\t40.752\t-73.982\t700\n"),
    app.file("riverside.csv", "Site ID,Lat,Lon,Media owner,Price\nE1,40.753,-73.983,Eastway,$800\n"),
  );
  const dialog = page.getByRole("dialog");
  const files = dialog.getByRole("list", { name: "Files" }).getByRole("button");
  await expect(files).toContainText(["Ready", "Has a question", "Ready"]);
  await expect(dialog).toContainText("No audience column");
  await files.nth(1).click();
  await expect(dialog.getByLabel("Dataset name")).toHaveValue("uptown (2)");
  await dialog.getByLabel("Dataset name").fill("riverside");
  await expect(button(dialog, "Import this file")).toBeDisabled();
  await dialog.getByLabel("Dataset name").fill("midtown");
  await dialog.getByLabel("Vendor of all").fill("Southside");
  await expectAccessible(page);
  await button(dialog, "Take USD from the other grids").click();
  await expect(dialog.getByRole("row", { name: "S1" })).toContainText("$700Southside");
  await button(dialog, "Import all").click();
  await expect(files).toContainText(["1 billboard", "1 billboard", "1 billboard"]);
  await expect.poll(() => params(page, "billboards").sort()).toEqual(["boards", "midtown", "riverside", "uptown"]);
  await searchAlone(page);
  await expect(rows(page)).toContainText([/S1.*\$700/, /E1.*\$800/, /N1.*\$900/]);
  expect(await download(page, "midtown")).toContain("Southside");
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
  await searchAlone(page);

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
  await expect(changed.getByRole("row")).toContainText([/NewD.*\$600/, /GoneC.*\$800/, /RepricedB.*\$1,500\$1,650/]);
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
  await button(dialog, "Done").click();
  await expect(tray(page)).toHaveCount(0);
});

test("a set-up cost is edited in one place, and its change is reviewed", async ({ page, app }) => {
  const write = (cost) =>
    app.file("piers.csv", `Board ID,Lat,Lon,Rate,Production cost,Remark\nR1,40.751,-73.981,$500,$${cost},tall\n`);
  await app.command("import", "billboards", write(200), "--name", "piers");
  await page.goto("/?billboards=piers&places=shops&radius=20km&hide=others,rings,circles");
  await answered(page);
  await give(page, write(250));
  const dialog = page.getByRole("dialog");
  await button(dialog, "Review changes").click();
  await expect(dialog.getByRole("row", { name: "Repriced" })).toContainText(/\$200 set-up.*\$250 set-up/);
  await button(dialog, "Keep the old one").click();
  await button(dialog, "Done").click();

  await rows(page).click();
  await button(page, "Edit or move").click();
  const editor = page.getByRole("region", { name: "Editor" });
  await expect(editor.getByLabel("Remark")).toHaveValue("tall");
  await expect(editor.getByLabel("Production cost")).toHaveCount(0);
  await editor.getByRole("textbox", { name: "Set-up cost" }).fill("175");
  await button(editor, "Save").click();
  await expect(editor).toHaveCount(0);
  expect(await download(page, "piers")).toContain(",175");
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

test("a review has a remedy and a way back, and garbled letters are pointed out", async ({ page, app }) => {
  const shops = Array.from({ length: 30 }, (_, at) => `K${at},40.7${at + 10}1,-73.9${at + 10}1,Cañón Park`);
  const write = (name, ...more) =>
    app.file(name, Buffer.from(["Store ID,Lat,Lon,Área", ...shops, ...more].join("\n"), "latin1"));
  await app.command("import", "places", write("week 1.csv"), "--name", "stands");
  const dialog = page.getByRole("dialog");
  await page.goto("/datasets");
  await give(page, write("week 2.csv", "lost,40.7201,73.9201,Loop"));
  await select(dialog, "Encoding").selectOption("utf-8");
  await expect(dialog).toContainText("Some letters look garbled");
  await select(dialog, "Encoding").selectOption("utf-16le");
  await expect(dialog).toContainText("garbled when the file is read as UTF-16LE");
  await button(dialog, "Recognise the encoding").click();
  await button(dialog, "Replace stands").click();
  await expect(dialog).not.toContainText("garbled");
  await button(dialog, "Review changes").click();
  await button(dialog, "Back to the columns").click();

  await select(dialog, "Name").selectOption("Store ID");
  await dialog.getByLabel("Brand of all").fill("Beanery");
  await expect(dialog.getByRole("row", { name: /^K0 / })).toContainText("K0K0Beanery");
  await button(dialog, "Review changes").click();
  await expect(dialog).toContainText("Replace “stands” with 30 places?");
  await button(dialog, "Correct these positions").click();
  await expect(dialog).toContainText("Replace “stands” with 31 places?");
  await button(dialog, "Replace").click();
  await expect(dialog).toContainText(/Brand of allBeanery.*Stray rows are corrected/);
  await dialog.getByRole("link", { name: "Search it" }).click();
  await page.waitForURL(/places=stands/);
  await page.goto("about:blank");
  expect((await (await page.request.post("/api/imports/list", { data: {} })).json()).jobs).toEqual([]);
});

test("an import outlives its page, shows in another tab, and can be cancelled", async ({ page, app, context }) => {
  // A replacement cannot end by itself. It is shown as running until it is cancelled, however fast it was read.
  await app.command("import", "places", app.file("long.csv", "id,lat,lon\nold,40.5,-73.5\n"), "--name", "long");
  await page.route("**/api/imports/list", async (route) => {
    const { jobs } = await (await route.fetch()).json();
    for (const job of jobs) if (job.state === "review") Object.assign(job, { state: "running", progress: 0.5 });
    await route.fulfill({ json: { jobs } });
  });
  await page.goto("/datasets");
  const other = await context.newPage();
  await other.goto("/datasets");
  const dialog = other.getByRole("dialog");
  const long = app.file("long.csv", "id,lat,lon\na,40.5,-73.5\nb,40.6,-73.6\n");
  await give(other, long, app.file("short.csv", "id,lat,lon\nb,40.751,-73.981\n"));
  await expect(dialog.getByRole("list", { name: "Files" }).getByRole("button")).toContainText(["Ready to", "Ready"]);
  await button(dialog, "Import all").click();
  const jobs = tray(page).getByRole("listitem");
  await expect(jobs).toHaveCount(2);
  await other.close();

  await page.reload();
  const job = (hasText) => jobs.filter({ hasText });
  await expect(job("long")).toContainText("2 rows read");
  await button(job("long"), "Cancel").click();
  await expect(job("long")).toContainText("Cancelled");
  await expect(job("short")).toContainText("1 place");
  await expect(datasetRow(page, "short")).toBeVisible();
  await expect(datasetRow(page, "long")).toContainText("1 place");
  await expectAccessible(page);

  await page.request.patch("/api/v1/datasets", { data: { kind: "places", name: "short", newName: "shorter" } });
  await page.unrouteAll({ behavior: "wait" });
  await page.goto(`${CITY_URL}&hide=matches,others,places,circles,rings`);
  await expect(button(tray(page), "2 imports ended")).toBeVisible();
  await expect(jobs).toHaveCount(0);
  await button(tray(page), "2 imports ended").click();
  await expect(job("shorter")).toContainText("1 place");
  await button(tray(page), "Dismiss all").click();
  await expect(tray(page)).toHaveCount(0);
});
