import { build } from "esbuild";

await build({
  entryPoints: {
    cli: "server/cli/main.ts",
    "library-host": "server/engine/library-host.ts",
    "workbook-worker": "server/ingest/formats/workbook-worker.ts",
  },
  outdir: "dist",
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  external: ["next", "ffi-rs"],
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  logLevel: "warning",
});
