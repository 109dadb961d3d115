import { type Browser, chromium, type Page } from "@playwright/test";

export async function withPage<Value>(work: (page: Page, browser: Browser) => Promise<Value>): Promise<Value> {
  const browser = await chromium.launch({ executablePath: process.env.NEARBOARD_BROWSER });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(30_000);
    await page.addInitScript(skipRasterising);
    return await work(page, browser);
  } finally {
    await browser.close();
  }
}

/** Runs in the page. A headless browser paints WebGL on the processor, at seconds a frame, where a user's has a GPU. */
function skipRasterising(): void {
  for (const call of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced", "clear"] as const) {
    WebGL2RenderingContext.prototype[call] = () => undefined;
  }
}
