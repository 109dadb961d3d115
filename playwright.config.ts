import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  reporter: "list",
  // WebGL runs on the processor in a headless browser, so everything is given time.
  timeout: 240_000,
  expect: { timeout: process.env.CI ? 60_000 : 20_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 45_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.NEARBOARD_BROWSER },
  },
});
