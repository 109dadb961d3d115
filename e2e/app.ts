import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { toPixels } from "../lib/geo/mercator";
import { commandJson, startApp } from "../test-support/command";
import { AWKWARD_SPOTS, syntheticWorld, toCsv } from "../test-support/synthetic-points";

const midtown = AWKWARD_SPOTS["New York"];

/** Synthetic, and small enough for software WebGL. */
export const city = syntheticWorld(
  7,
  { Acme: midtown, Zenith: { lat: 40.72, lon: -73.99 } },
  { placesPerSpot: 8, billboardsPerPlace: 25, farthestM: 9000 },
);
export const CITY_URL = "/?billboards=boards&places=shops";

/** The real app on a data folder of its own, with the city imported from the command line. */
export async function launch(settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), "nearboard-e2e-"));
  const env = { NEARBOARD_DATA: join(folder, "data"), CLICKHOUSE_URL: "", CLICKHOUSE_CLUSTER: "", ...settings };
  const file = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const command = (...args) => commandJson(args, env);
  await command(
    "import",
    "billboards",
    file("boards.csv", toCsv(city.billboards)),
    "--name",
    "boards",
    "--currency",
    "USD",
  );
  await command("import", "places", file("shops.csv", toCsv(city.places)), "--name", "shops");
  let server = await startApp(env);
  return {
    url: server.url,
    env,
    file,
    command,
    async restart() {
      await server.stop();
      server = await startApp(env, ["--port", new URL(server.url).port]);
    },
    async close() {
      await server.stop();
      rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

export const test = base.extend({
  app: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const app = await launch();
      await provide(app);
      await app.close();
    },
    { scope: "worker", timeout: 300_000 },
  ],
  baseURL: ({ app }, provide) => provide(app.url),
  /** Every test also fails on an uncaught error, or on a request that leaves this machine. */
  page: async ({ page }, provide) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()));
    await provide(page);
    expect(faults).toEqual([]);
  },
});

/** The rows of the grid that are drawn and loaded, which are those in view and a few more. */
export const rows = (page, name = "Ranked billboards") =>
  page.getByRole("grid", { name }).locator("[role=row][aria-selected]");
export const settled = (page) => expect(page.locator("[aria-busy=true]")).toHaveCount(0);
export const count = (number) => number.toLocaleString("en-US");

/** Checks the grid's count, and that it draws these billboards in order, among them the one at `offset`. */
export async function expectRanking(page, billboards, offset = 0) {
  const grid = page.getByRole("grid", { name: "Ranked billboards" });
  await expect(grid).toHaveAttribute("aria-rowcount", String(billboards.length + 2));
  await expect(grid.locator(`[aria-rowindex="${offset + 2}"][aria-selected]`)).toBeAttached();
  const listWrongRows = async () => {
    const drawn = await rows(page).evaluateAll((all) =>
      all.map((row) => [row.ariaRowIndex - 2, row.querySelector("[type=checkbox]").ariaLabel]),
    );
    if (drawn.length < Math.min(5, billboards.length - offset)) return [`only ${drawn.length} rows are drawn`];
    return drawn.filter(([index, label]) => label !== `Select ${billboards[index]?.id}`);
  };
  await expect.poll(listWrongRows).toEqual([]);
}

/** Brings the row at `index` to the top of a wide screen's grid, as its thumb would. */
export const scrollToRow = (page, index) =>
  page.getByRole("grid").evaluate((grid, top) => grid.scrollTo(0, top), 28 * index);

/** After a page's load, when nothing is busy yet. */
export async function answered(page) {
  await expect(page.getByText(/places? covered/).first()).toBeVisible();
  await settled(page);
}

export async function typeValue(page, label, text) {
  const box = page.getByRole("textbox", { name: label });
  await box.fill(text);
  await box.press("Enter");
}

/** Where a point is on screen, going by the camera in the URL. Its centre is that of the map left of the answer panel. */
export async function findPixel(page, point) {
  const box = await page.locator(".maplibregl-canvas").last().boundingBox();
  const covered = page.viewportSize().width >= 1024 && (await page.locator("#answer").count()) > 0 ? 356 : 0;
  const [zoom, lat, lon] = new URL(page.url()).searchParams.get("map").split("/").map(Number);
  const [[x, y], [centreX, centreY]] = [toPixels(point, zoom), toPixels({ lat, lon }, zoom)];
  return [box.x + (box.width - covered) / 2 + x - centreX, box.y + box.height / 2 + y - centreY];
}

/** Makes a client link to a search, as a user would. It has no camera, so it opens on all of its places. */
export async function makeLink(page, searchUrl) {
  await page.goto(searchUrl.replace("/?", "/present?"));
  await page.getByRole("button", { name: "Make a client link" }).click();
  await page.getByRole("button", { name: "Make the link" }).click();
  const link = await page.getByRole("textbox", { name: "Client link" }).inputValue();
  await page.goto("about:blank");
  return link.split("?")[0];
}

export async function expectAccessible(page) {
  // What is loading is dimmed, and fades back afterwards.
  await page.waitForFunction(
    () =>
      !document.querySelector("[aria-busy=true]") &&
      !document.getAnimations().some((animation) => animation instanceof CSSTransition),
  );
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}
