import { halfWidth } from "@/lib/amount";
import { foldLabel } from "@/lib/fold-label";
import type { Concept } from "../columns/vocabulary/concepts";
import { ENTRIES } from "../columns/vocabulary/entries";
import type { Cell } from "../table";

/** O is west in Spanish, Portuguese, French and Italian, and east in German. */
export type Hemisphere = "N" | "S" | "E" | "W" | "O";

const listWords = (wanted: Concept): string[] =>
  ENTRIES.filter(({ concept }) => concept === wanted).map(({ word }) => word);
const HEMISPHERE_WORDS: Record<Hemisphere, string[]> = {
  N: [...listWords("north"), "n", "ln", "с", "сш", "cш"],
  S: [...listWords("south"), "s", "ls", "ю", "юш"],
  E: [...listWords("east"), "e", "l", "в", "вд"],
  W: [...listWords("west"), "w", "lw", "lo", "з", "зд"],
  O: ["o"],
};
const HEMISPHERES = new Map(
  Object.entries(HEMISPHERE_WORDS).flatMap(([letter, words]) =>
    words.map((word) => [foldLabel(word), letter as Hemisphere]),
  ),
);

export const findHemisphere = (word: string): Hemisphere | undefined =>
  HEMISPHERES.get(word.toLowerCase()) ?? HEMISPHERES.get(foldLabel(word).replace(/[. ]/g, ""));

export interface Degrees {
  /** O counts as west. */
  value: number;
  hemisphere?: Hemisphere | undefined;
}

/** No coordinate is longer than this, so the patterns never run on a long cell. */
export const MAX_COORDINATE_LENGTH = 60;

export const PLAIN_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
const SEXAGESIMAL = new RegExp(
  `^([-+])? ?(${NUMBER})(?:(?: ?[°:] ?| )(?:(${NUMBER})(?:(?: ?[':] ?| )(?:(${NUMBER}) ?(?:"|'{1,2})?)?)?)?)?$`,
);
const LETTERS_AND_NUMBER = /^([\p{L}. ]*?)[ :]*([-+]? ?\.?\d[^\p{L}]*?) ?(\p{L}[\p{L}. ]*)?$/u;

/** One sign for each of the many that people type for a degree, a minute, a second and a minus. */
export function unifyMarks(text: string): string {
  return halfWidth(text)
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .replace(/[−–—‐‑‒﹣]/g, "-")
    .replace(/(\d)d ?(\d+)m ?([\d.]+)s/g, `$1°$2'$3"`)
    .replace(/[º˚⁰ᵒ∘度*]|(?<=\d) ?deg\b|(?<=\d)o(?= ?\d+ ?['′’´])/g, "°")
    .replace(/[′’‘´`ʹʼ分]/g, "'")
    .replace(/[″”“¨˝ʺ秒]|' '/g, '"')
    .trim();
}

/** Undefined for anything but one coordinate. */
export function readDegrees(cell: Cell | undefined): Degrees | undefined {
  if (typeof cell === "number") return { value: cell };
  const text = cell?.trim() ?? "";
  if (text.length > MAX_COORDINATE_LENGTH || !/[\d０-９]/.test(text)) return undefined;
  if (PLAIN_NUMBER.test(text)) return { value: Number(text) };

  const tidied = unifyMarks(text)
    .replace(/^['@]|^[,;] ?(?=-|\d+\.)| ?[,;]$/g, "")
    // What is left of a map's link: its zoom level.
    .replace(/(?<=\.\d+),[\d.]+[zm]$|(?<=\.\d{4,}),(1?\d|2[01])(\.\d\d?)?$/, "")
    .replace(/^\(([\d.,]+)\)$|^([\d.,]+)-$/, "-$1$2")
    .replace(/(?<=\d)(°|"|'{1,2})([.,]\d+)(?![\d°'])/, "$2$1");
  const [, lead, written = "", trail] = LETTERS_AND_NUMBER.exec(tidied) ?? [];
  const letters = lead || trail;
  const hemisphere = letters ? findHemisphere(letters) : undefined;
  if ((lead && trail) || (letters && !hemisphere)) return undefined;
  // Without a hemisphere, 12-05-20 is a date.
  const [, sign, degrees, minutes, seconds] =
    SEXAGESIMAL.exec(hemisphere ? written.replace(/(?<=\d)-/g, " ") : written) ?? [];
  const toNumber = (part = "0"): number => Number(part.replace(",", "."));
  const [d, m, s] = [toNumber(degrees), toNumber(minutes), toNumber(seconds)];
  const isPositive = hemisphere === "N" || hemisphere === "E";
  if (!degrees || (sign === "-" && isPositive) || m >= 60 || s > 60) return undefined;
  if ((minutes && !Number.isInteger(d)) || (seconds && !Number.isInteger(m))) return undefined;
  return {
    value: (sign === "-" || (hemisphere && !isPositive) ? -1 : 1) * (d + m / 60 + s / 3600),
    hemisphere: hemisphere === "O" && sign === "-" ? "W" : hemisphere,
  };
}
