import { LRUCache } from "lru-cache";
import { currencyIn } from "@/lib/currency";
import { splitWords } from "./header-words";
import type { Concept } from "./vocabulary/concepts";
import { ENTRIES } from "./vocabulary/entries";

/** A word or a set phrase, with all that it can mean. An unknown word means nothing. */
export interface Term {
  text: string;
  concepts: Concept[];
}

const LONGEST_PHRASE = 4;
const LONGEST_WORD = 40;
const SHORTEST_PART = 3;

const WORDS = new Map<string, Concept[]>();
const STEMS = new Map<string, Concept[]>();
const ENDINGS = new Map<string, Concept[]>();
for (const { word, concept } of ENTRIES) {
  const [entries, key] = [word.endsWith("*") ? STEMS : word.startsWith("*") ? ENDINGS : WORDS, splitWords(word)];
  entries.set(key, [...(entries.get(key) ?? []), concept]);
}

function lookUp(text: string): Concept[] | undefined {
  const singulars = [text.replace(/(?<=..)s$/, ""), text.replace(/(?<=...)es$/, "")];
  const found = [text, ...singulars].map((form) => WORDS.get(form)).find(Boolean);
  if (found || text.includes(" ")) return found;
  for (let end = text.length; end >= SHORTEST_PART; end--) {
    const stem = STEMS.get(text.slice(0, end));
    if (stem) return stem;
  }
  return undefined;
}

/** "Monatsmiete" and "storeid" are each two known words. */
function splitCompound(word: string): Term[] | undefined {
  for (let end = word.length - 2; end >= SHORTEST_PART; end--) {
    const [text, rest] = [word.slice(0, end), word.slice(end)];
    const concepts = WORDS.get(text) ?? WORDS.get(text.replace(/(?<=...)(e?s|e?n)$/, ""));
    if (!concepts || (concepts.includes("filler") && end === SHORTEST_PART)) continue;
    const last = rest.length >= SHORTEST_PART || /^(id|nr|no)$/.test(rest) ? lookUp(rest) : undefined;
    const others = last ? [{ text: rest, concepts: last }] : splitCompound(rest);
    if (others) return [{ text, concepts }, ...others];
  }
  return undefined;
}

function readWord(text: string): Term[] {
  if (text.length > LONGEST_WORD) return [{ text, concepts: [] }];
  const concepts = lookUp(text) ?? (/^\d+$/.test(text) || currencyIn(text) ? ["filler"] : undefined);
  if (concepts) return [{ text, concepts }];
  const [ending = "", meant] = [...ENDINGS].find(([each]) => text.endsWith(each)) ?? [];
  const unknown = { text: text.slice(0, text.length - ending.length), concepts: [] };
  return splitCompound(text) ?? (meant ? [unknown, { text: ending, concepts: meant }] : [unknown]);
}

function findTerms(text: string): Term[] {
  // The "+" of "18+", the letters of "R$" and the sign of "15%" are no words.
  const plain = text.replace(/(?<!\d)[+＋]/g, " plus ").replace(/\b[a-z]{1,3}\$|(?<=\d ?)%/gi, " ");
  // "T€" is thousands of euros, and a "(w)" after Chinese stands for 万.
  const spelled = plain.replace(/\bT€/g, "tsd").replace(/(?<=\p{sc=Han}) ?[(（]w[)）]/giu, "万");
  const words = splitWords(spelled).split(" ").filter(Boolean);
  const terms: Term[] = [];
  for (let at = 0; at < words.length; ) {
    let length = Math.min(LONGEST_PHRASE, words.length - at);
    while (length > 1 && !lookUp(words.slice(at, at + length).join(" "))) length--;
    terms.push(...readWord(words.slice(at, at + length).join(" ")));
    at += length;
  }
  return terms;
}

/** A column of periods or statuses repeats a few texts in every row. */
const known = new LRUCache<string, Term[]>({ max: 2000, memoMethod: findTerms });

/** What the words of a header, or of a short cell, mean. */
export const readTerms = (text: string): Term[] => known.memo(text.slice(0, 200));

export const means = (term: Term | undefined, ...concepts: Concept[]): boolean =>
  !!term?.concepts.some((concept) => concepts.includes(concept));

export const has = (terms: Term[], ...concepts: Concept[]): boolean => terms.some((term) => means(term, ...concepts));

/** True if they say nothing but these concepts, numbers and small words. */
export const hasOnly = (terms: Term[], ...concepts: Concept[]): boolean =>
  terms.every((term) => means(term, "filler", ...concepts));

/** True if they say one of these concepts, and nothing else. */
export const isJust = (terms: Term[], ...concepts: Concept[]): boolean =>
  has(terms, ...concepts) && hasOnly(terms, ...concepts);

export const SETUP: Concept[] = ["setupCost", "production", "install"];

/** Leaves out what a price is said to include or exclude: "Rate excl. production" is about a rate. */
export function dropAsides(terms: Term[]): Term[] {
  // "Prod + Install" is about both.
  const firstLink = terms.findIndex((term) => means(term, "including", "excluding"));
  const isSetup = has(terms.slice(0, firstLink), ...SETUP) && has(terms.slice(firstLink), ...SETUP);
  const isAside = (at: number): boolean => means(terms[at], "tax", "otherCharge", ...(isSetup ? [] : SETUP));
  const dropped = new Set<number>();
  terms.forEach((term, at) => {
    if (!means(term, "including", "excluding")) return;
    const before = dropped.size;
    for (let next = at + 1; isAside(next) || means(terms[next], "and", "filler", "fee"); next++)
      if (isAside(next)) dropped.add(next);
    // As in "IVA incluido" and "制作費込".
    const last = means(terms[at - 1], "fee") ? at - 2 : at - 1;
    if (dropped.size === before && last > 0 && isAside(last)) dropped.add(last);
  });
  return terms.filter((_, at) => !dropped.has(at));
}
