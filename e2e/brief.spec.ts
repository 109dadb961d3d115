import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { answered, CITY_URL, count, expectAccessible, rows, settled, test, typeValue } from "./app";
import { FILES, offers } from "./brief-files";
import { tidyUpAfterAll } from "./tidy-up";

const QUIET = "&hide=matches,others,circles,rings";
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const answer = (page) => page.getByRole("region", { name: "Answer" });
const planned = (page) => rows(page, "Planned billboards");
const figure = (page, label) =>
  answer(page)
    .getByRole("term")
    .filter({ hasText: new RegExp(`^${label}$`) })
    .locator("+ dd");
const dollars = (amount) => `$${count(amount)}`;
const sum = (items, read) => items.reduce((total, item) => total + read(item), 0);

async function addRule(page, link, column, value, fill = async (_form) => {}) {
  await button(page, link).click();
  const form = page.locator("form").filter({ has: page.getByLabel("Rule's column") });
  await form.getByLabel("Rule's column").selectOption(column);
  await form.getByLabel("Rule's value").fill(value);
  await fill(form);
  await form.getByLabel("Rule's value").press("Enter");
}

const addSpendRule = (page, bound, limit, column, value) =>
  addRule(page, "Spend at least or at most…", column, value, async (form) => {
    await form.getByLabel("Rule's bound").selectOption(bound);
    await form.getByLabel("Rule's share or amount").fill(limit);
  });

/** Only the rows in view are drawn, and the whole window has room for all of a plan's. */
async function withAllRows(page, plan, act) {
  await button(page, "Fill the window with the grid").click();
  await expect(planned(page)).toHaveCount(plan.billboards.length);
  const result = await act();
  await button(page, "Show the map again").click();
  return result;
}

async function expectPlan(page, plan) {
  await expect(figure(page, "Cost")).toHaveText(dollars(plan.cost));
  await expect(figure(page, "Places covered")).toHaveText(`${plan.placesCovered} of 13`);
  await settled(page);
}

tidyUpAfterAll();

test("a brief goes from three vendors' files to a revised plan and its list to release and hold", async ({
  page,
  app,
}) => {
  test.slow();
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(`${CITY_URL}&radius=800m${QUIET}`);
  await answered(page);
  const dialog = page.getByRole("dialog");
  await page
    .locator("input[type=file]")
    .setInputFiles(Object.entries(FILES).map(([name, text]) => app.file(`${name}.csv`, text)));
  await expect(dialog.getByRole("list", { name: "Files" }).getByRole("button")).toContainText(Array(5).fill("Ready"));
  await button(dialog, "Import all").click();
  await expect(dialog.getByRole("list", { name: "Files" }).getByRole("button")).toContainText([
    ...Array(3).fill("24 billboards"),
    "2 places",
    "13 places",
  ]);
  await button(dialog, "Done").click();

  // The dates narrow a search, with no budget.
  const expectMatches = (number) => expect(page.getByRole("grid")).toHaveAttribute("aria-rowcount", `${number + 2}`);
  await expectMatches(72);
  await typeValue(page, "Weeks", "8");
  await page.getByLabel("Start date").fill("2027-03-01");
  await expectMatches(offers.filter(({ until }) => until !== "3/28/2027").length);
  await page.getByLabel("Find in the grid").fill("K4a");
  await expect(rows(page)).toHaveText([/K4aDates not confirmedAlso offered by shelters/]);
  await page.getByLabel("Find in the grid").fill("W0a");
  await button(page, "Columns").click();
  await page.getByRole("checkbox", { name: "Set-up" }).check();
  await page.keyboard.press("Escape");
  await expect(rows(page)).toHaveText([/W0a.*\$120\/wk.*\$950/]);
  await button(page, "Clear the find box").click();

  await button(page, "Plan").click();
  await typeValue(page, "Budget", "21k");
  await typeValue(page, "Least billboards per place", "2");
  await addRule(page, "Except where…", "Store Number", "1001", (form) =>
    form.getByLabel("Rule's billboards").fill("3"),
  );
  await addRule(page, "Cover first…", "Priority", "Yes");
  await addSpendRule(page, "At least", "65%", "Borough", "Meadow");
  await button(page, "Keep away from…").click();
  await page.getByLabel("Places to keep away from").selectOption("schools");
  await button(page, "Exclude").click();

  await addSpendRule(page, "At least", "30k", "dataset", "walls");
  await expect(answer(page).getByRole("alert")).toContainText("cannot hold in any plan");
  await expectAccessible(page);
  await button(answer(page), "Remove “At least $30,000 on walls (dataset)”").click();

  const brief = (...more) => [
    ...["plan", "--billboards", "kiosks", "--billboards", "shelters", "--billboards", "walls", "--places", "stores"],
    ...["--radius", "800m", "--weeks", "8", "--least", "2", "--least-for", "Store Number=1001:3"],
    ...["--priority", "Priority=Yes", "--exclude", "schools:500ft", "--start", "2027-03-01", ...more],
  ];
  const share = ["--min-spend", "Borough=Meadow:65%"];
  const sent = await app.command(...brief(...share, "--budget", "21000"));
  await expectPlan(page, sent);

  // The figures again, from the rows on screen and the files alone.
  const ids = await withAllRows(page, sent, () =>
    planned(page)
      .getByRole("button", { name: /^Pin / })
      .evaluateAll((pins) => pins.map((pin) => pin.ariaLabel.slice(4))),
  );
  const bought = offers.filter(({ id }) => ids.includes(id));
  const price = ({ rate, setup }) => 2 * rate + setup;
  expect(sum(bought, price)).toBe(sent.cost);
  expect(new Set(bought.map(({ unit }) => unit)).size).toBe(ids.length);
  expect(bought.filter(({ id, until }) => until === "3/28/2027" || id === "K0b")).toEqual([]);
  await expect(figure(page, "Media")).toHaveText(dollars(sum(bought, ({ rate }) => 2 * rate)));
  await expect(figure(page, "Set-up")).toHaveText(dollars(sum(bought, ({ setup }) => setup)));
  await expect(figure(page, "CPM")).toHaveText(
    `$${((1000 * sent.cost) / sum(bought, ({ reach }) => 8 * reach)).toFixed(2)}`,
  );
  const inMeadow = sum(bought, (offer) => (offer.shop.borough === "Meadow" ? price(offer) : 0));
  expect(inMeadow / sent.cost).toBeGreaterThanOrEqual(0.65);
  await expect(answer(page)).toContainText(
    new RegExp(`At least 65% on Meadow \\(Borough\\) [\\d.]+% · \\${dollars(inMeadow)}`),
  );
  await expect(answer(page)).toContainText(
    `Dates not confirmed ${bought.filter(({ until }) => !until).length} billboard`,
  );
  await expect(page.getByRole("list", { name: "Uncovered priority places" })).toHaveText(
    /1012: No billboard in range$/,
  );
  await expect(planned(page).nth(2).getByRole("gridcell").nth(1)).toBeInViewport({ ratio: 1 });

  const freer = await app.command(...brief("--budget", "21000"));
  expect(freer.placesCovered).toBeGreaterThan(sent.placesCovered);
  await page.getByText("The price of each clause").click();
  const prices = page.getByRole("list", { name: "Prices of clauses" }).getByRole("listitem");
  await expect(prices).toContainText([
    "costs",
    "costs",
    `Meadow (Borough) costs ${freer.placesCovered - sent.placesCovered} place`,
    "costs",
  ]);
  await expectAccessible(page);

  await button(page, "Save").click();
  await dialog.getByLabel("Name").fill("March");
  await button(dialog, "Save").click();
  await page.waitForURL(/revision=1/);
  await page.reload();
  await expect(button(page, "Saved")).toBeVisible();

  await button(page, "Revise").click();
  await expect(page.getByRole("region", { name: "Revision", exact: true })).toContainText("No changes");
  await settled(page);
  const [rejected, approved] = [bought[1], bought.findLast(({ shop }) => !shop.isPriority)];
  await withAllRows(page, sent, async () => {
    await button(page, `Approve ${approved.id}`).click();
    await button(page, `Reject ${rejected.id}`).click();
  });
  await typeValue(page, "Budget", "18k");
  const revising = [...share, "--budget", "18000", "--ban", `${rejected.dataset}/${rejected.id}`];
  const revised = await app.command(...brief(...revising, "--from", "March", "--approve", approved.id));
  const fresh = await app.command(...brief(...revising));
  await expectPlan(page, revised);
  await withAllRows(page, revised, () => expect(planned(page).filter({ hasText: approved.id })).toHaveCount(1));
  await expect(answer(page)).toContainText(
    `A fresh plan would cover ${fresh.placesCovered} places for ${dollars(fresh.cost)}.`,
  );
  await button(page, "Plan afresh instead").click();
  await expectPlan(page, fresh);
  await page.goBack();
  await expectPlan(page, revised);

  await button(page, "Save").click();
  await expect(dialog.getByRole("radio", { name: "Save as revision 2 of “March”" })).toBeChecked();
  await button(dialog, "Save").click();
  await page.waitForURL(/revision=2/);
  await page.goto("/plans");
  await page.getByRole("link", { name: "March", exact: true }).click();
  const changes = page.getByRole("table", { name: "Changes" }).getByRole("row", { name: /^(Release|Hold) / });
  await expect(changes).toHaveCount(revised.changes.count);
  await expect(changes.filter({ hasText: rejected.id })).toHaveText(
    `Release${rejected.id} Rejected${dollars(price(rejected))}`,
  );
  await expectAccessible(page);

  await button(page, "Vendors' list").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  const lines = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  const listed = (action) =>
    lines
      .filter((line) => action.test(line))
      .map((line) => /\b[KSW]\d+[ab]\b/.exec(line)[0])
      .sort();
  const kept = revised.billboards.map(({ id }) => id);
  expect(listed(/release/i)).toEqual(ids.filter((id) => !kept.includes(id)).sort());
  expect(listed(/hold/i)).toEqual(kept.filter((id) => !ids.includes(id)).sort());

  // A second round counts from the revision that the vendors now hold.
  const again = revised.billboards.find(({ id }) => id !== approved.id);
  await page.getByPlaceholder("Paste ids to reject").fill(`${again.dataset}/${again.id}`);
  await page.getByRole("button", { name: "Reject", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Changes to revision 2" })).toBeVisible();
  await page.getByRole("button", { name: /^\d+ changes?$/ }).click();
  await expect(changes.filter({ hasText: "Rejected" })).toHaveText([new RegExp(`^Release${again.id} `)]);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 375, height: 740 });
  await expectAccessible(page);
  await button(page, "Question").click();
  await expect(button(page, "At least 65% where Borough is Meadow")).toBeVisible();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("a first plan shows until the best comes, and terms, a bonus and leftover money change it", async ({
  page,
  app,
}) => {
  const grid =
    "id,lat,lon,Format,Weekly Rate,Weekly Impressions\nA,45.001,7,Wall,$100,1000\nB,45.002,7,Poster,$150,9000\n";
  await app.command("import", "billboards", app.file("weekly.csv", grid), "--name", "weekly");
  await app.command("import", "places", app.file("one.csv", "id,lat,lon\n1,45,7\n"), "--name", "one");

  // So small a plan is final at once, so the first is made a worse one, and the best is held back.
  await page.route(
    "**/api/plan/first",
    async (route) => {
      const postData = JSON.stringify({ ...route.request().postDataJSON(), bans: ["A"] });
      await route.fulfill({ json: { ...(await (await route.fetch({ postData })).json()), isFinal: false } });
    },
    { times: 1 },
  );
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/api/plan/draft", (route) => released.then(() => route.continue()));
  await page.goto(`/?billboards=weekly&places=one&view=Plan&budget=3000&weeks=6${QUIET}`);
  await expect(figure(page, "Cost")).toHaveText("$900");
  await expect(page.getByText("Looking for a better one")).toBeVisible();
  await settled(page);
  for (const name of ["Save", "Export"]) await expect(button(page, name)).toBeDisabled();
  release();
  await expect(figure(page, "Cost")).toHaveText("$600");
  await expect(button(page, "Save")).toBeEnabled();

  await expect(answer(page)).toContainText("$2,400 is left over");
  await button(page, "spend it on impressions").click();
  await expect(figure(page, "Cost")).toHaveText("$1,500");
  await button(page, "Keep the money").click();
  await expect(figure(page, "Cost")).toHaveText("$600");
  await typeValue(page, "Weekly price of A", "90");
  await expect(figure(page, "Cost")).toHaveText("$540");

  const datasets = await page.context().newPage();
  await datasets.goto("/datasets");
  const row = datasets
    .getByRole("listitem")
    .filter({ has: datasets.getByRole("heading", { name: "weekly", exact: true }) });
  await button(row, "Terms").click();
  await datasets.getByLabel("Its cycle").selectOption("4 weeks");
  await datasets.getByLabel("Sold in whole cycles").check();
  await datasets.getByRole("textbox", { name: "Wall" }).fill("$75");
  await expectAccessible(datasets);
  await button(datasets, "Save").click();
  await expect(datasets.getByRole("dialog")).toHaveCount(0);
  await datasets.close();
  await expect(figure(page, "Cost")).toHaveText(dollars(8 * 90 + 75));
  await typeValue(page, "Four-week price of A", "0");
  await expect(figure(page, "Media")).toHaveText("$0");
  await expect(figure(page, "Cost")).toHaveText("$75");
});
