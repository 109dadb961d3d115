import { build } from "esbuild";

/**
 * Bundles TypeScript into `dist/`, since Node 20 does not run it.
 * @param {Record<string, string>} entryPoints
 * @param {string[]} external
 */
export async function bundle(entryPoints, external) {
  await build({
    entryPoints,
    external,
    outdir: "dist",
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    // Bundled CommonJS packages require Node's own modules.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
    logLevel: "warning",
  });
}
