import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import { PALETTES, rampColour } from "../components/map/palette";

/** The key has the same colours as the data, so everything but the canvas is hidden. */
const CANVAS_ONLY = "body * { visibility: hidden !important } .maplibregl-canvas { visibility: visible !important }";

/** The map's pixels, once two pictures in a row agree. */
export async function captureMap(page) {
  let [last, now] = [undefined, await page.screenshot({ style: CANVAS_ONLY })];
  while (!last?.equals(now)) [last, now] = [now, await page.screenshot({ style: CANVAS_ONLY })];
  return now;
}

/** For each named list of colours, how many of the map's pixels have one of them. */
export async function countPixels(page, colours, map = page.locator(".maplibregl-canvas").last()) {
  const { data } = PNG.sync.read(await page.screenshot({ style: CANVAS_ONLY, clip: await map.boundingBox() }));
  const pixels = new Map();
  for (let at = 0; at < data.length; at += 4) {
    const rgb = data.readUIntBE(at, 3);
    pixels.set(rgb, (pixels.get(rgb) ?? 0) + 1);
  }
  const isNear = (rgb, colour) => colour.every((value, at) => Math.abs(value - ((rgb >> (16 - 8 * at)) & 255)) <= 3);
  const total = (list) =>
    [...pixels].reduce((sum, [rgb, count]) => sum + (list.some((colour) => isNear(rgb, colour)) ? count : 0), 0);
  return Object.fromEntries(Object.entries(colours).map(([name, list]) => [name, total(list)]));
}

/** Waits until the map shows some of each named list of colours. */
export async function expectColours(page, colours) {
  const missing = async () =>
    Object.entries(await countPixels(page, colours)).flatMap(([name, count]) => (count < 20 ? name : []));
  await expect.poll(missing, { message: "missing from the map's canvas", timeout: 60_000 }).toEqual([]);
}

export const billboards = (theme = "light") => ({
  billboards: [
    PALETTES[theme].billboard,
    ...Array.from({ length: 241 }, (_, step) => rampColour(PALETTES[theme].ramp, step / 240)),
  ],
});
export const places = (theme = "light") => ({ places: [PALETTES[theme].place] });
/** On the search, ranks cover the places unless they are hidden. */
export const data = (theme = "light") => ({ ...billboards(theme), ...places(theme) });
export const land = (theme = "light") => ({ land: [theme === "light" ? [248, 248, 246] : [26, 31, 41]] });
export const water = (theme = "light") => ({ water: [theme === "light" ? [211, 223, 232] : [11, 15, 22]] });

/** The colours of the map at some points of the window. */
export async function readColours(page, pixels) {
  const { data, width } = PNG.sync.read(await page.screenshot({ style: CANVAS_ONLY }));
  return pixels.map(([x, y]) => {
    const at = 4 * (Math.round(y) * width + Math.round(x));
    return [...data.subarray(at, at + 3)];
  });
}
