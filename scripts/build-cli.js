import { bundle } from "./bundle.js";

await bundle(
  {
    cli: "server/cli/main.ts",
    "library-host": "server/clickhouse/engine/library-host.ts",
    "plan-worker": "server/plan/solver/plan-worker.ts",
  },
  ["next", "ffi-rs", "highs"],
);
