import { expect } from "@playwright/test";
import { toCsv } from "../test-support/synthetic-points";

// Synthetic: three shops in a row, each with a billboard beside it at 100 and another at 150.
const SHOPS = [1, 2, 3].map((n) => ({ id: `S${n}`, lat: 40.75, lon: -74 + n / 200, brand: "Acme", Note: "corner" }));
export const BOARDS = SHOPS.flatMap(({ lat, lon }, n) => [
  { id: `A${n + 1}`, lat: lat + 0.0008, lon, cost: 100 },
  { id: `B${n + 1}`, lat: lat - 0.0008, lon, cost: 150 },
]);
export const ELSEWHERE = [1, 2].map((n) => ({ id: `X${n}`, lat: 34, lon: -118 + n / 200, brand: "Acme", cost: 5 }));

export const load = (app, kind, name, rows) =>
  app.command("import", kind, app.file("rows.csv", toCsv(rows)), "--name", name);

/** Imports both under one name, and gives the query of their search. */
export async function loadPair(app, name) {
  await load(app, "billboards", name, BOARDS);
  await load(app, "places", name, SHOPS);
  return `billboards=${name}&places=${name}&radius=200m`;
}

export async function api(page, method, path, data) {
  const response = await page.request.fetch(`/api/v1/${path}`, { method, data });
  expect(response.status(), await response.text()).toBe(200);
  return response.json();
}
export const rename = (page, kind, name, newName) => api(page, "PATCH", "datasets", { kind, name, newName });

export async function savePlan(page, dataset, name, budget = 200, over = undefined) {
  const { draft } = await api(page, "POST", "plan", { billboards: [dataset], places: dataset, radiusM: 200, budget });
  return api(page, "POST", "plans", { name, source: { draft }, over });
}

/** Holds back the page's requests to a path, or those whose URL passes a test, and gives the function that lets them go. */
export async function hold(page, path) {
  let release = () => undefined;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(typeof path === "string" ? `**${path}` : path, (route) => released.then(() => route.fallback()));
  return release;
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const row = (page, name, within = page) =>
  within.getByRole("listitem").filter({ has: page.getByRole("heading", { name }) });
export const answer = (page) => page.getByRole("region", { name: "Answer" });
export const params = (page, key) => new URL(page.url()).searchParams.getAll(key);
export const cost = (page) =>
  page
    .getByRole("term")
    .filter({ hasText: /^Cost$/ })
    .locator("+ dd");
