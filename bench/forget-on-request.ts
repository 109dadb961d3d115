// Preloaded into the app, whose caches are process-wide, so that a request over HTTP can be timed cold.
import { forgetEverything } from "./timing";

process.on("message", () => forgetEverything().then(() => process.send?.("forgotten")));
