import { expect } from "@playwright/test";
import { PALETTES } from "../components/map/palette";
import { travel } from "../test-support/oracle";
import { toCsv } from "../test-support/synthetic-points";
import { expectAccessible, findPixel, settled, test } from "./app";
import { readColours } from "./map-pixels";

// Synthetic: two shops whose circles overlap, a row of billboards with nearly equal scores, and two on one pole.
const centre = { lat: 39.2, lon: -100.4 };
const at = (east, north = 0) => travel(travel(centre, 90, east), 0, north);
const shops = [
  { id: "west", name: "West", ...at(-300) },
  { id: "east", name: "East", ...at(300) },
];
const row = [0, 1, 2, 3, 4].map((step) => ({
  id: `row-${step}`,
  ...at(200 * step - 300, 200),
  reach: 10_000 + 100 * step,
  cost: 1000 + 15 * step,
  vendor: ["Alder", "Alder", "Alder", "Birch", ""][step],
}));
const pole = ["a", "b"].map((side, step) => ({
  id: `pole-${side}`,
  ...at(450, -150),
  reach: 500 + step,
  cost: 90,
  vendor: "Cedar",
}));
const SEARCH = "/?billboards=row&places=pair&radius=500m&units=km&map=13.50/39.20000/-100.40000";
const PLAN = `${SEARCH}&view=Plan&budget=9000&goal=impressions`;
const { ramp, categories, paper } = PALETTES.light;

test.use({ viewport: { width: 1280, height: 800 } });
test.beforeAll(async ({ app }) => {
  await app.command(
    "import",
    "billboards",
    app.file("row.csv", toCsv([...row, ...pole])),
    "--name",
    "row",
    "--currency",
    "USD",
  );
  await app.command("import", "places", app.file("pair.csv", toCsv(shops)), "--name", "pair");
});

const legend = (page) => page.getByRole("group", { name: "Legend" });
const planned = (page) =>
  page
    .getByRole("grid", { name: "Planned billboards" })
    .getByRole("row")
    .filter({ hasText: /row-|pole-/ });
const findPixels = (page, points) => Promise.all(points.map((point) => findPixel(page, point)));
const coloursAt = async (page, points) => readColours(page, await findPixels(page, points));

async function open(page, url) {
  await page.goto(url);
  await expect(legend(page).getByRole("listitem").first()).toBeVisible();
  await settled(page);
}

test("colours spread over the matches, follow the weights with no request, and go by vendor or CPM", async ({
  page,
}) => {
  await open(page, `${SEARCH}&where=reach>=1000&reach=1&cost=0&hide=ranks,rings`);
  await expect.poll(() => coloursAt(page, row)).toEqual(ramp);
  await expect(legend(page)).toContainText("Best 20%");

  const asked = [];
  page.on("request", (request) => request.url().includes("/map/") && asked.push(request.url()));
  await page.getByRole("slider", { name: /^Cost/ }).press("End");
  await expect.poll(() => coloursAt(page, row)).toEqual(ramp.toReversed());
  await page.getByRole("slider", { name: /^Closeness/ }).press("End");
  // The first stands 200 m from a shop, the fourth too, and the others 283 m.
  await expect.poll(() => coloursAt(page, row)).toEqual([4, 2, 1, 3, 0].map((step) => ramp[step]));
  expect(asked).toEqual([]);

  await legend(page).getByRole("combobox", { name: "Colour by" }).selectOption("Vendor");
  await expect(legend(page).getByRole("listitem")).toHaveText(["Alder", "Birch", "Unknown"]);
  await expect.poll(() => coloursAt(page, row.slice(2))).toEqual([categories[0], categories[1], paper]);
  await expect(page).toHaveURL(/colour=vendor/);
  await legend(page).getByRole("combobox", { name: "Colour by" }).selectOption("CPM");
  await expect(legend(page).getByRole("listitem").first()).toHaveText("$25.00");
  await expectAccessible(page);
});

test("circles dissolve into one area, here and in Present, which is sent no list of rates", async ({ page }) => {
  async function expectOneArea() {
    // From inside one circle, across the other's rim, into both.
    const [from, to, outside] = await findPixels(page, [at(-260, -100), at(0, -100), at(0, -600)]);
    const across = Array.from({ length: Math.round(to[0] - from[0]) }, (_, step) => [from[0] + step, from[1]]);
    const [rimX, rimY] = await findPixel(page, at(-300, -500));
    const rim = [-1, 0, 1].map((step) => [rimX, rimY + step]);
    const [land, ...colours] = await readColours(page, [outside, ...rim, ...across]);
    const inside = colours.slice(rim.length);
    expect(inside[0][0]).toBeLessThan(land[0] - 5);
    expect(new Set(inside.map(String)).size).toBe(1);
    expect(Math.min(...colours.slice(0, rim.length).map(([red]) => red))).toBeLessThan(inside[0][0] - 30);
  }
  await open(page, SEARCH);
  await expectOneArea();

  const received = [];
  page.on(
    "response",
    (response) => response.request().method() === "POST" && received.push(response.text().catch(() => "")),
  );
  await page.getByRole("link", { name: "Present" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("2 of 2");
  await expect(page).toHaveURL(/map=14\./);
  await settled(page);
  await expectOneArea();
  const text = (await Promise.all(received)).join();
  expect(text).toContain('"costs":[]');
  // The totals hold the median and the range of costs, and this rate is none of those.
  expect(text).not.toMatch(/Alder|[:,[]1030[,\]}]|"score"/);
});

test("a plan is brought into view, its marks carry the grid's numbers, and each on a pole can be picked", async ({
  page,
}) => {
  await open(page, PLAN.replace("39.20000", "41.00000"));
  await expect(page).toHaveURL(/map=[\d.]+(\/|%2F)39\.2/);
  await expect(planned(page)).toHaveCount(7);
  const ids = (await planned(page).allTextContents()).map((text) => /row-\d|pole-[ab]/.exec(text)[0]);
  const [x, y] = await findPixel(page, row[3]);
  const middle = [-3, -2, -1, 0, 1, 2, 3].flatMap((down) => [-2, -1, 0, 1, 2].map((right) => [x + right, y + down]));
  // A plain disc would have one colour.
  expect(new Set((await readColours(page, middle)).map(String)).size).toBeGreaterThan(3);
  await page.mouse.move(x, y);
  await expect(page.getByRole("tooltip")).toContainText(`#${ids.indexOf("row-3") + 1} row-3`);
  await expect(page.getByRole("tooltip")).toContainText(
    /10,300 weekly impressions\s\$1,045 in this plan · \$25\.36 CPM\s200 m from East/,
  );

  const [first, second] = ids.filter((id) => id.startsWith("pole"));
  const [poleX, poleY] = await findPixel(page, pole[0]);
  await page.mouse.move(poleX, poleY);
  await expect(page.getByRole("tooltip")).toContainText(first);
  await settled(page);
  await page.mouse.move(poleX + 19, poleY);
  await expect(page.getByRole("tooltip")).toContainText(`#${ids.indexOf(second) + 1} ${second}`);
  await page.mouse.click(poleX + 19, poleY);
  await expect(planned(page).filter({ hasText: second })).toHaveAttribute("aria-current", "true");
});

test("a lasso selects what it rounds, to be banned and brought back", async ({ page }) => {
  async function dragRound(west, east) {
    const [start, ...corners] = await findPixels(page, [at(west, 100), at(east, 100), at(east, 300), at(west, 300)]);
    await page.mouse.move(...start);
    await page.mouse.down();
    for (const corner of corners) await page.mouse.move(...corner, { steps: 2 });
    await page.mouse.up();
  }
  await open(page, PLAN);
  const lasso = page.getByRole("button", { name: "Select with a lasso" });
  await lasso.click();
  await expect(lasso).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("Escape");
  await expect(lasso).toHaveAttribute("aria-pressed", "false");

  await lasso.click();
  await dragRound(0, 400);
  const selection = page.getByRole("group", { name: "Selection" });
  await expect(selection).toContainText("2 selected");
  await selection.getByRole("button", { name: "Ban" }).click();
  await expect(planned(page)).toHaveCount(5);
  await expect(planned(page).filter({ hasText: /row-[23]/ })).toHaveCount(0);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(planned(page)).toHaveCount(7);

  await page.keyboard.down("Shift");
  await dragRound(0, 600);
  await page.keyboard.up("Shift");
  await expect(selection).toContainText("3 selected");
  await expect(page).toHaveURL(/map=13\.50/);
  await expect(page).not.toHaveURL(/near=/);

  await page.getByRole("button", { name: "What is near the centre" }).press("Enter");
  await expect(page).toHaveURL(/near=39\.2(,|%2C)-100\.4/);
});
