import { ensureBuilt, run } from "./ensure-built.js";
import { findBrowser } from "./find-browser.js";
import { findNginx } from "./find-nginx.js";

ensureBuilt({ geography: true, app: true });
process.env.NEARBOARD_BROWSER = await findBrowser();
// Now, so that a missing one is not found out late.
findNginx();
run(["npx", "vitest", "run"], "inherit");
run(["npx", "playwright", "test"], "inherit");
