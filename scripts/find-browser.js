import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findProgram, installFromDebian } from "./system-programs.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** A Chromium for tests: the one in NEARBOARD_BROWSER or on PATH, else Playwright's, else Debian's. */
export async function findBrowser() {
  const found = process.env.NEARBOARD_BROWSER || findProgram(NAMES);
  if (found) return found;

  const playwrights = (await import("@playwright/test")).chromium.executablePath();
  if (!existsSync(playwrights)) {
    console.error("Downloading Playwright's Chromium…");
    spawnSync("npx", ["playwright", "install", "chromium", "--no-shell"], {
      stdio: ["ignore", 2, 2],
      timeout: 300_000,
    });
  }
  if (existsSync(playwrights)) return playwrights;

  installFromDebian(["chromium"]);
  const installed = findProgram(NAMES);
  if (installed) return installed;
  console.error("No browser was found. Install Chromium, or set NEARBOARD_BROWSER to its path.");
  process.exit(1);
}
