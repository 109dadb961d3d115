import { run } from "./ensure-built.js";
import { precompress } from "./precompress.js";

run([process.execPath, "node_modules/next/dist/bin/next", "build"]);
await precompress(".next/static");
