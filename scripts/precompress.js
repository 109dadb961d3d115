import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import PQueue from "p-queue";

/** Fonts and pictures are compressed already. */
const COMPRESSIBLE = /\.(m?js|css|json|svg|mvt)$/;
/** Less than this fits in one packet anyway. */
const LEAST_BYTES = 1024;
/** The best quality, 11, takes over ten times as long, and `npm start` waits for it. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/**
 * Writes a `.br` and a `.gz` copy beside each file under a folder, for `sendStaticFile` to choose from.
 * @param {string} folder
 */
export async function precompress(folder) {
  const names = (await readdir(folder, { recursive: true })).filter((name) => COMPRESSIBLE.test(name));
  await new PQueue({ concurrency: 4 }).addAll(names.map((name) => () => writeCopies(join(folder, name))));
}

/** @param {string} path */
async function writeCopies(path) {
  const content = await readFile(path);
  if (content.length < LEAST_BYTES) return;
  await writeFile(`${path}.br`, await promisify(brotliCompress)(content, BROTLI));
  await writeFile(`${path}.gz`, await promisify(gzip)(content, { level: 9 }));
}
