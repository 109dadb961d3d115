import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { expect } from "@playwright/test";
import { toCsv } from "../test-support/synthetic-points";
import { answered, CITY_URL, city, findPixel, makeLink, settled, test } from "./app";
import { billboards, data, expectColours, places } from "./map-pixels";

const COLD_LOADS = Number(process.env.NEARBOARD_COLD_LOADS || 3);

for (const screen of ["the search", "a client link"]) {
  test(`${screen} draws its data in every cold load on a slow and busy processor`, async ({
    page,
    app,
    playwright,
    launchOptions,
  }) => {
    test.setTimeout(120_000 * (COLD_LOADS + 1));
    const url = screen === "the search" ? app.url + CITY_URL : await makeLink(page, CITY_URL);
    const spinners = Array.from({ length: availableParallelism() }, () => new Worker("for (;;);", { eval: true }));
    try {
      for (let load = 1; load <= COLD_LOADS; load++) {
        await test.step(`load ${load}`, async () => {
          // A browser of its own, since a warm one has WebGL ready.
          const browser = await playwright.chromium.launch(launchOptions);
          try {
            const cold = await browser.newPage({ viewport: { width: 1024, height: 480 } });
            await (await cold.context().newCDPSession(cold)).send("Emulation.setCPUThrottlingRate", { rate: 2 });
            await cold.goto(url);
            await expectColours(cold, billboards());
          } finally {
            await browser.close();
          }
        });
      }
    } finally {
      await Promise.all(spinners.map((spinner) => spinner.terminate()));
    }
  });
}

/** React schedules its renders through a message channel. Delaying that lets MapLibre's first events come before them. */
function delayRenders() {
  const { get, set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
  Object.defineProperty(MessagePort.prototype, "onmessage", {
    get,
    set(listener) {
      set.call(this, (event) =>
        requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(() => listener(event)))),
      );
    },
  });
}

const SCREENS = {
  "the search": async (page) => {
    await page.goto(CITY_URL);
    return billboards();
  },
  "the plan": async (page) => {
    await page.goto(`${CITY_URL}&view=Plan`);
    return data();
  },
  "the lab": async (page) => {
    await page.goto(`/lab${CITY_URL.slice(1)}&map=12/40.74/-73.99`);
    return places();
  },
  Present: async (page) => {
    await page.goto(`/present${CITY_URL.slice(1)}`);
    return data();
  },
  "a client link": async (page) => {
    await page.goto(await makeLink(page, CITY_URL));
    return data();
  },
  "an import's preview": async (page, app) => {
    await page.goto("/datasets");
    await page.locator("input[type=file]").setInputFiles(app.file("preview.csv", toCsv(city.billboards)));
    return billboards();
  },
};

for (const [screen, open] of Object.entries(SCREENS)) {
  test(`${screen} draws its data when the basemap is ready before React is`, async ({ page, app }) => {
    await page.addInitScript(delayRenders);
    await expectColours(page, await open(page, app));
  });
}

test("a slow click counts, as every click is on a busy machine", async ({ page }) => {
  const at = { lat: 40.7531, lon: -73.9731 };
  await page.goto(`${CITY_URL}&map=19/${at.lat}/${at.lon}`);
  await answered(page);
  await page.mouse.click(...(await findPixel(page, at)), { delay: 1000 });
  await expect(page).toHaveURL(/near=/);
});

test("the map comes back where it was after the browser takes its WebGL context away", async ({ page }) => {
  await page.goto(CITY_URL);
  await expectColours(page, billboards());
  await page.getByRole("button", { name: "Zoom out" }).click();
  await settled(page);
  const before = page.url();
  await page.locator(".maplibregl-canvas").evaluate(async (canvas) => {
    const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const next = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
    await Promise.all([next("webglcontextlost"), extension.loseContext()]);
    await Promise.all([next("webglcontextrestored"), extension.restoreContext()]);
  });
  await expectColours(page, billboards());
  expect(page.url()).toBe(before);
});
