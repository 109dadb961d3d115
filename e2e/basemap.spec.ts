import { readFileSync } from "node:fs";
import { fromGeojsonVt } from "@maplibre/vt-pbf";
import { expect } from "@playwright/test";
import { paint } from "../test-support/photo-server";
import { readParts } from "../test-support/workbooks";
import { test as base, CITY_URL, expectAccessible, launch, settled } from "./app";
import { countPixels, data, expectColours, land, water } from "./map-pixels";

const test = base.extend({
  app: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const app = await launch({ NEARBOARD_BASEMAP: "/mock/style.json" });
      await provide(app);
      await app.close();
    },
    { scope: "worker", timeout: 300_000 },
  ],
});

const STREETS = { streets: [[190, 230, 190]] };
const PAPER = { paper: [[230, 230, 170]] };
const SEARCH = `${CITY_URL}&map=12/40.74/-73.99&hide=ranks`;

const wholeTile = [
  [0, 0],
  [4096, 0],
  [4096, 4096],
  [0, 4096],
  [0, 0],
];
const TILE = Buffer.from(fromGeojsonVt({ blocks: { features: [{ type: 3, tags: {}, geometry: [wholeTile] }] } }));

const refuse = (route) => route.fulfill({ status: 500 });
const neverAnswer = () => undefined;
const sendTile = (route) => route.fulfill({ body: TILE });

/** A street map whose tiles are all one colour. Any of its parts can be made to misbehave. */
async function mockStreets(page, app, { style, source, tile = sendTile, change = {} } = {}) {
  const styleJson = {
    version: 8,
    sources: { streets: { type: "vector", url: `${app.url}/mock/source.json`, attribution: "Mock Streets" } },
    layers: [
      { id: "paper", type: "background", paint: { "background-color": `rgb(${PAPER.paper})` } },
      {
        id: "blocks",
        type: "fill",
        source: "streets",
        "source-layer": "blocks",
        paint: { "fill-color": `rgb(${STREETS.streets})` },
      },
    ],
    ...change,
  };
  const sourceJson = { tiles: [`${app.url}/mock/tiles/{z}/{x}/{y}`] };
  const context = page.context();
  await context.route("**/mock/style.json", async (route) =>
    style ? style(route, styleJson) : route.fulfill({ json: styleJson }),
  );
  await context.route("**/mock/source.json", source ?? ((route) => route.fulfill({ json: sourceJson })));
  await context.route("**/mock/tiles/**", tile);
}

/** A style that comes only once it is released. */
function heldStyle() {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  return { style: (route, json) => released.then(() => route.fulfill({ json })), release };
}

const credit = (page) => page.locator(".maplibregl-ctrl-attrib");
const switchTheme = (page) => page.emulateMedia({ colorScheme: "dark" });

test("the data is drawn on the bundled map, then on streets when they come, then in the other theme", async ({
  page,
  app,
}) => {
  const { style, release } = heldStyle();
  await mockStreets(page, app, { style });
  await page.goto(SEARCH);
  await expectColours(page, { ...data(), ...land(), ...water() });
  await expect(credit(page)).toContainText("Natural Earth");
  release();
  await expectColours(page, { ...data(), ...STREETS });
  await expect(credit(page)).toContainText("Mock Streets");
  await switchTheme(page);
  await expectColours(page, { ...data("dark"), ...STREETS });
});

test("the data stays in sight while street tiles never answer, and then the bundled map returns", async ({
  page,
  app,
}) => {
  const { style, release } = heldStyle();
  await mockStreets(page, app, {
    style,
    tile: neverAnswer,
  });
  await page.goto(SEARCH);
  await expectColours(page, { ...data(), ...land() });
  await settled(page);
  const before = await countPixels(page, data());
  release();
  await expectColours(page, { ...data(), ...PAPER });
  expect((await countPixels(page, data())).billboards).toBeGreaterThan(before.billboards * 0.9);
  await expectColours(page, { ...data(), ...land() });
});

test("the data is drawn while the bundled map's files never answer, in either theme", async ({ page }) => {
  await page.context().route("**/basemap/**", neverAnswer);
  await page.goto(SEARCH);
  await expectColours(page, data());
  await switchTheme(page);
  await expectColours(page, { ...data("dark"), ...water("dark") });
});

test("one failed tile, or a failed sprite, leaves the streets", async ({ page, app }) => {
  let failed;
  await mockStreets(page, app, {
    change: { sprite: `${app.url}/mock/no-sprite` },
    tile(route) {
      failed ??= route.request().url();
      return route.request().url() === failed ? refuse(route) : sendTile(route);
    },
  });
  await page.goto(SEARCH);
  await expectColours(page, { ...data(), ...STREETS });
  await settled(page);
  expect(failed).toBeDefined();
  await expect(credit(page)).toContainText("Mock Streets");
});

/** Streets that send nothing are given up after a wait, which would hide a failure that went unnoticed. */
function dropLongTimers() {
  const { setTimeout } = window;
  window.setTimeout = (work, ms, ...rest) => (ms >= 10_000 ? 0 : setTimeout(work, ms, ...rest));
}

const FAILURES = {
  "the style is refused": { style: refuse },
  "the style is not valid": { change: { version: 7 } },
  "the source is refused": { source: refuse },
  "every tile is refused": { tile: refuse },
};

for (const [failure, parts] of Object.entries(FAILURES)) {
  test(`the bundled map is shown when ${failure}`, async ({ page, app }) => {
    await page.addInitScript(dropLongTimers);
    await mockStreets(page, app, parts);
    const part = parts.tile ? "tiles/" : parts.source ? "source.json" : "style.json";
    const answered = page.context().waitForEvent("response", (response) => response.url().includes(`/mock/${part}`));
    await page.goto(SEARCH);
    await answered;
    await expect(credit(page)).toContainText("Natural Earth");
    await expectColours(page, { ...data(), ...land() });
    await switchTheme(page);
    await expectColours(page, { ...data("dark"), ...land("dark") });
  });
}

test("a proposal has the browser's streets and the team's logo, and the drawn map when streets fail", async ({
  page,
  app,
}) => {
  let tile = sendTile;
  await mockStreets(page, app, { tile: (route) => tile(route) });
  await page.goto(`${CITY_URL}&brand=Acme&view=Plan&budget=3000`);
  const dialog = page.getByRole("dialog", { name: "Proposal" });
  async function makeProposal(fill) {
    await page.getByRole("button", { name: "Export" }).click();
    await page.getByRole("menuitem", { name: "Proposal (PowerPoint)…" }).click();
    await fill();
    const [file] = await Promise.all([page.waitForEvent("download"), dialog.getByText("Download").click()]);
    await expect(dialog).toBeHidden();
    return { name: file.suggestedFilename(), ...readParts(readFileSync(await file.path())) };
  }
  const first = await makeProposal(async () => {
    await dialog.getByLabel("Title").fill("Spring offer");
    await dialog.getByLabel("Team's name").fill("Northlight");
    const buffer = await paint(300, 100).png().toBuffer();
    await dialog.locator("[type=file]").setInputFiles({ name: "logo.png", mimeType: "image/png", buffer });
    await expect(dialog.getByAltText("The team's logo")).toBeVisible();
    await expectAccessible(page);
  });
  expect(first.name).toBe("Spring offer.pptx");
  expect(first["ppt/slides/slide2.xml"]).toContain("Map: Mock Streets");

  tile = refuse;
  const second = await makeProposal(() => expect(dialog.getByLabel("Team's name")).toHaveValue("Northlight"));
  expect(second["ppt/slides/slide1.xml"]).toContain("Northlight logo");
  expect(second["ppt/slides/slide2.xml"]).toContain("Natural Earth");
});

test("a tile server is told the app's origin, as OpenStreetMap demands, and nothing of the search", async ({
  page,
  app,
}) => {
  const referrers = new Set();
  await mockStreets(page, app, {
    source: (route) => route.fulfill({ json: { tiles: ["https://127.0.0.1:8443/mock/tiles/{z}/{x}/{y}"] } }),
    async tile(route) {
      referrers.add(await route.request().headerValue("referer"));
      await route.fulfill({ body: TILE, headers: { "access-control-allow-origin": "*" } });
    },
  });
  await page.goto(SEARCH);
  await expect.poll(() => [...referrers]).toEqual([`${app.url}/`]);
});
