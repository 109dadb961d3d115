import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "./ensure-built.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function onPath() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** A Chromium for tests: the one in NEARBOARD_BROWSER or on PATH, else Playwright's, else Debian's. */
export async function findBrowser() {
  const found = process.env.NEARBOARD_BROWSER || onPath();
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

  if (process.getuid?.() === 0 && existsSync("/usr/bin/apt-get")) {
    console.error("Installing Debian's Chromium…");
    run(["apt-get", "update", "-qq"]);
    run(["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq", "chromium"]);
  }
  const installed = onPath();
  if (installed) return installed;
  console.error("No browser was found. Install Chromium, or set NEARBOARD_BROWSER to its path.");
  process.exit(1);
}
