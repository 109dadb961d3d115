import { foldLabel } from "@/lib/fold-label";
import type { Concept } from "./vocabulary/concepts";
import { ENTRIES } from "./vocabulary/entries";

const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]+/gu;

/** Chinese and Japanese put no spaces between words, so the longest known word is taken at each place. */
const UNSPACED_WORD = new RegExp(
  ENTRIES.filter(({ word }) => word.search(UNSPACED) === 0)
    .map(({ word }) => foldLabel(word))
    .sort((a, b) => b.length - a.length)
    .join("|"),
  "gu",
);

/** A header as lower-case words: "Store_Lat2" gives "store lat 2", and "Unit #" gives "unit #". */
export function splitWords(header: string): string {
  const spaced = header
    .slice(0, 200)
    .normalize("NFKC")
    .replace(/\bn\.?\s?°/gi, "no ")
    .replace(/MwSt/g, "mwst")
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, " ")
    .replace(/[#%]/g, " $& ");
  return foldLabel(spaced.replace(/[^\p{L}\p{M}\p{N}#%]+/gu, " "))
    .replace(UNSPACED, (run) => ` ${run.replace(UNSPACED_WORD, " $& ")} `)
    .replace(/ +/g, " ")
    .trim();
}

export const any = (words: string): RegExp => new RegExp(`(^| )(${words})( |$)`);

/** Finds one of a concept's words in what `splitWords` gives. */
function matchConcept(wanted: Concept): RegExp {
  const words = ENTRIES.filter(({ concept }) => concept === wanted).map(({ word }) => splitWords(word));
  return any(words.join("|"));
}

export const LAT_WORD = matchConcept("lat");
export const LON_WORD = matchConcept("lon");
export const POINT_WORD = matchConcept("point");
export const X_WORD = matchConcept("x");
export const Y_WORD = matchConcept("y");
