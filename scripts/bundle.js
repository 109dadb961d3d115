import { build } from "esbuild";

/**
 * Bundles TypeScript, since Node 20 does not run it.
 * @param {Record<string, string>} entryPoints
 * @param {string[]} external
 * @param {string} outdir
 */
export async function bundle(entryPoints, external, outdir = "dist") {
  await build({
    entryPoints,
    external,
    outdir,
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
