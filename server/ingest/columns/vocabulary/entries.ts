import { CHINESE } from "./chinese";
import type { Concept } from "./concepts";
import { ENGLISH } from "./english";
import { FRENCH } from "./french";
import { GERMAN } from "./german";
import { ITALIAN } from "./italian";
import { JAPANESE } from "./japanese";
import { PORTUGUESE } from "./portuguese";
import { RUSSIAN } from "./russian";
import { SPANISH } from "./spanish";

const LANGUAGES = [ENGLISH, SPANISH, PORTUGUESE, FRENCH, GERMAN, ITALIAN, RUSSIAN, CHINESE, JAPANESE];

/** Every language's words at once, since one file often mixes two. */
export const ENTRIES: { word: string; concept: Concept }[] = LANGUAGES.flatMap((language) =>
  Object.entries(language).flatMap(([concept, words]) =>
    words
      .split(", ")
      .filter(Boolean)
      .flatMap((word) => [...new Set([word, spellOutUmlauts(word)])])
      .map((word) => ({ word, concept: concept as Concept })),
  ),
);

function spellOutUmlauts(word: string): string {
  return word.replaceAll("ä", "ae").replaceAll("ö", "oe").replaceAll("ü", "ue");
}
