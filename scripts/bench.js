import { ensureBuilt, ROOT, run } from "./ensure-built.js";
import { findBrowser } from "./find-browser.js";

ensureBuilt({ geography: true, app: true });
process.env.NEARBOARD_ROOT = ROOT;
process.env.NEARBOARD_BROWSER = await findBrowser();
const { bundle } = await import("./bundle.js");
await bundle({ bench: "bench/main.ts" }, ["@playwright/test", "pg", "ioredis", "mongodb"]);
run([process.execPath, "dist/bench.js", ...process.argv.slice(2)], "inherit");
