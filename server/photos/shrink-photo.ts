import { createRequire } from "node:module";
import { Refusal } from "@/lib/refusal";
import { packagePath } from "../folders";

const MAX_MEGAPIXELS = 64;
const MAX_SIDE = 1400;

/** Byte for byte, how JPEG, PNG, GIF, WebP and AVIF begin. No other of sharp's decoders, such as SVG's, is given a file. */
const SIGNATURES = [
  /^ffd8ff/,
  /^89504e470d0a1a0a/,
  /^474946383[79]61/,
  /^52494646.{8}57454250/,
  /^0000.{4}66747970617669(66|73)/,
];

/** An upright JPEG of bounded size, with none of the file's own metadata. */
export async function shrinkPhoto(bytes: Buffer): Promise<Buffer> {
  const head = bytes.toString("hex", 0, 12);
  if (!SIGNATURES.some((signature) => signature.test(head)))
    throw new Refusal("Its address holds no JPEG, PNG, WebP, GIF or AVIF picture.", "not-found");
  const sharp = loadSharp();
  try {
    return await sharp(bytes, { limitInputPixels: MAX_MEGAPIXELS * 1e6, failOn: "error", autoOrient: true })
      .resize(MAX_SIDE, MAX_SIDE, { fit: "inside", withoutEnlargement: true })
      .flatten({ background: "white" })
      .jpeg({ quality: 80 })
      .timeout({ seconds: 20 })
      .toBuffer();
  } catch (error) {
    const isHuge = String(error).includes("pixel limit");
    throw new Refusal(isHuge ? `It has more than ${MAX_MEGAPIXELS} megapixels.` : "Its file is damaged.", "not-found");
  }
}

/** Hidden from both bundlers: it is native and slow to load, and Turbopack's link to an external is not packed. */
function loadSharp(): typeof import("sharp").default {
  const sharp: typeof import("sharp").default = createRequire(packagePath("package.json"))("sharp");
  // Each file is decoded once.
  sharp.cache(false);
  return sharp;
}
