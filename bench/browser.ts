import type { Browser, Page } from "@playwright/test";
import { withPage } from "./open-page";
import { type App, withApp } from "./start-app";
import { median } from "./statistics";

export interface BrowserResults {
  /** Medians over slider steps: until the new list is in the page, and the action's own round trip. */
  stepToListMs: number;
  actionMs: number;
  /** The longest main-thread task while the radius is dragged: by the clock, and by the time that it had a core. */
  longestTask: Record<"clockMs" | "processorMs", number>;
  /** The same while the grid of 1.8 million matches is scrolled, dragged and sorted. */
  gridTask: BrowserResults["longestTask"];
  /** From a move of the map until its layers have arrived, with 170,000 places, at worst. */
  slowestPanMs: number;
  largestResponseKb: number;
}

export const measureBrowser = (): Promise<BrowserResults> =>
  withApp((app) => withPage((page, browser) => driveBrowser(app, page, browser)));

async function driveBrowser(app: App, page: Page, browser: Browser): Promise<BrowserResults> {
  const settle = async (): Promise<void> => {
    await page.waitForTimeout(300);
    await page.waitForFunction(
      () => document.querySelector("[role=row][aria-selected]") && !document.querySelector("[aria-busy=true]"),
    );
  };
  await page.goto(`${app.url}/?billboards=demo&places=demo&brand=Starblobs&map=13/39.74/-104.98`);
  await settle();
  async function trace(act: () => Promise<void>): Promise<BrowserResults["longestTask"]> {
    await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
    await act();
    await settle();
    return longestTaskIn(JSON.parse(String(await browser.stopTracing())).traceEvents);
  }
  const gridTask = await trace(() => workGrid(page, settle));

  const slider = page.getByRole("slider", { name: "Radius" });
  await slider.focus();

  const steps = [];
  for (let step = 0; step < 7; step++) {
    await page.waitForTimeout(700);
    await page.evaluate(watchNextStep);
    await page.keyboard.press("ArrowRight");
    steps.push(await (await page.waitForFunction(() => JSON.parse(document.body.dataset.step ?? "null"))).jsonValue());
    await settle();
  }

  const longestTask = await trace(async () => {
    for (let step = 0; step < 20; step++) await page.keyboard.press("ArrowLeft", { delay: 50 });
  });

  await page.goto(`${app.url}/?billboards=demo&places=demo&category=Coffee+shop&map=4/40.73/-73.98`);
  await settle();
  for (let zoom = 5; zoom <= 15; zoom++) {
    await page.getByRole("button", { name: "Zoom in" }).click();
    await settle();
  }
  const loads = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.includes("/api/map/"))
      .map(({ duration, decodedBodySize }) => ({ duration, decodedBodySize })),
  );
  return {
    stepToListMs: median(steps.map((step) => step.listMs)),
    actionMs: median(steps.map((step) => step.actionMs)),
    longestTask,
    gridTask,
    // The first three belong to the page's load.
    slowestPanMs: Math.max(...loads.slice(3).map(({ duration }) => duration)),
    largestResponseKb: Math.max(...loads.map(({ decodedBodySize }) => decodedBodySize)) / 1024,
  };
}

/** Ends in the order of rank, at the top, as it began. */
async function workGrid(page: Page, settle: () => Promise<void>): Promise<void> {
  const grid = page.getByRole("grid", { name: "Ranked billboards" });
  await grid.hover();
  for (const header of ["CPM", "Vendor", "#"]) {
    for (let turn = 0; turn < 30; turn++) await page.mouse.wheel(0, 400);
    await settle();
    for (const share of [0.2, 0.5, 1])
      await grid.evaluate((element, part) => element.scrollTo({ top: part * element.scrollHeight }), share);
    await settle();
    await grid.getByRole("button", { name: header, exact: true }).click();
    await settle();
    await grid.hover();
  }
}

/** Times are in microseconds. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

function longestTaskIn(events: TraceEvent[]): BrowserResults["longestTask"] {
  const getThread = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const main = events.filter(({ args }) => args.name === "CrRendererMain").map(getThread);
  const tasks = events.filter((event) => event.name === "RunTask" && main.includes(getThread(event)));
  if (tasks.length === 0) throw new Error("The trace holds no main-thread task.");
  const longest = (measure: "dur" | "tdur"): number => Math.max(...tasks.map((task) => task[measure] ?? 0)) / 1000;
  return { clockMs: longest("dur"), processorMs: longest("tdur") };
}

/** Runs in the page. */
function watchNextStep(): void {
  delete document.body.dataset.step;
  performance.clearResourceTimings();
  // The grid itself stays busy until its totals come, but its rows are dimmed only until the list does.
  const list = document.querySelector("[role=grid] [role=rowgroup]") as HTMLElement;
  let pressedAt = 0;
  addEventListener(
    "keydown",
    (event) => {
      pressedAt = event.timeStamp;
    },
    { once: true, capture: true },
  );
  const observer = new MutationObserver(() => {
    if (list.classList.contains("opacity-50")) return;
    const listMs = performance.now() - pressedAt;
    observer.disconnect();
    setTimeout(() => {
      const action = performance.getEntriesByType("resource").find(({ name }) => new URL(name).pathname === "/");
      document.body.dataset.step = JSON.stringify({ listMs, actionMs: action?.duration });
    }, 200);
  });
  observer.observe(list, { attributeFilter: ["class"] });
}
