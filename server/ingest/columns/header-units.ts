import { currencyIn } from "@/lib/currency";
import type { Period } from "@/lib/period";
import { has, hasOnly, means, readTerms, type Term } from "./terms";
import type { Concept, PeriodConcept } from "./vocabulary/concepts";

/** Where a header names two, the earlier here is taken. */
const LENGTHS: Record<PeriodConcept, [count: number, unit: "day" | "week" | "month"]> = {
  tenDays: [10, "day"],
  twoWeeks: [2, "week"],
  fifteenDays: [15, "day"],
  fourWeeks: [4, "week"],
  twoMonths: [2, "month"],
  quarter: [3, "month"],
  halfYear: [6, "month"],
  week: [1, "week"],
  month: [1, "month"],
  day: [1, "day"],
  year: [12, "month"],
};
export const PERIODS = Object.keys(LENGTHS) as PeriodConcept[];

const NUMBERS = { one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, eight: 8, ten: 10, twelve: 12 };
export const COUNTS = Object.keys(NUMBERS) as (keyof typeof NUMBERS)[];

const MULTIPLES = {
  billion: 1e9,
  hundredMillion: 1e8,
  tenMillion: 1e7,
  million: 1e6,
  hundredThousand: 1e5,
  tenThousand: 1e4,
  thousand: 1e3,
};
export const SCALES = Object.keys(MULTIPLES) as (keyof typeof MULTIPLES)[];

/** Ages are not lengths of time: "18+ Weekly", "A25-54 Weekly", "A18 Weekly". */
const AGES =
  /\b[MW] ?\d\d\s*(?:\+|[-–]\s*\d\d)|\d+\s*\+|\d\d\s*[-–]\s*\d\d|\b(?:[APMW]|adults? ?)\d\d\b(?!\s*[-–]\s*\d)/gi;
/** Nor are "2027年" and "3月", which are dates, or "w/" for "with". */
const NO_LENGTHS = /\d{4}\s*(年|год\p{L}*)|\d\s*月(?![額間均])|\bw\//giu;
/** "M1" and "W2" are the names of roads, zones and the like. */
const CODES = /(?:(?<![\p{L}\d])[kmwjKMWJ]|(?<=\p{Ll}{2})[KMWJ])-?\d+/gu;
const DISTANCES = /(?<!\d)\d{1,3}[ _-]?(?:k|m|mm|mi|miles)(?!\p{L})|\d[km]\b|\/\s*m\b/giu;
const ABBREVIATION = /^(k|m|mm|mn|mi)$/;
const AFTER_SCALE: Concept[] = [
  ...PERIODS,
  "reach",
  "traffic",
  "cost",
  "net",
  "gross",
  "tax",
  "including",
  "excluding",
  "beforeTax",
];

function readCount(before: Term | undefined, term: Term): number {
  // A header made safe for a database can have lost the "+" of "18+".
  if (term.text === "weekly" && /^(18|21)$/.test(before?.text ?? "")) return 0;
  if (/^[1-9]\d{0,2}$/.test(before?.text ?? "")) return Number(before?.text);
  const word = COUNTS.find((count) => means(before, count));
  return word ? NUMBERS[word] : 0;
}

/** The period that a header's numbers cover, or that a cell names. */
export function periodIn(text: string): Period | undefined {
  const all = readTerms(text.replace(AGES, " ").replace(NO_LENGTHS, " ").replace(CODES, " "));
  // "DEC" is a daily circulation, but a "Dec rate" is December's.
  const terms = has(all, "cost") ? all.filter((term) => !means(term, "traffic")) : all;
  const named = PERIODS.flatMap((concept) =>
    terms.flatMap((term, at) => (means(term, concept) ? [{ concept, count: readCount(terms[at - 1], term) }] : [])),
  );
  const found = named.find(({ count }) => count > 1) ?? named[0];
  if (!found) return undefined;
  if (found.concept === "year" && found.count <= 1) return "year";
  const [length, unit] = LENGTHS[found.concept];
  const count = length * (found.count || 1);
  return count === 1 ? unit : count < 1000 ? `${count}${unit}s` : undefined;
}

/** 1,000 for a header such as "Impacts (000s)". */
export function scaleIn(header: string): number {
  const text = header.normalize("NFKC");
  if (/(^|[^\d,.])(1[,. ]?)?000[,.' ]?000/.test(text)) return 1e6;
  if (/(^|[^\d,.])'?000'?s?\b|[x×*(]\s*1[,. ]?000\b|\b1[,.]?000'?s\b|\bin 1[,. ]?000\b/i.test(text)) return 1000;
  const plain = text.replace(AGES, " ").replace(CODES, " ").replace(DISTANCES, " ");
  const terms = readTerms(plain).filter((term, at) => !ABBREVIATION.test(term.text) || standsAsUnit(plain, at));
  const scale = SCALES.find((concept) => has(terms, concept));
  return scale ? MULTIPLES[scale] : 1;
}

/** A letter or two can mean anything, so they are a scale only where a unit would stand: "(M)", "£k", "Imps K". */
function standsAsUnit(header: string, at: number): boolean {
  const terms = readTerms(header);
  const [before, letters, after] = [terms[at - 1], terms[at]?.text, terms.slice(at + 1)];
  const isMarked =
    new RegExp(String.raw`([(\[\p{Sc}]|\b[ie]n )\s*${letters}\b|\b${letters}\s*\p{Sc}`, "iu").test(header) ||
    [before, after[0]].some((term) => term && currencyIn(term.text));
  const isBracketed = new RegExp(String.raw`[(\[]${letters}[)\],]`, "i").test(header);
  if (!isBracketed && !hasOnly(after, ...AFTER_SCALE)) return false;
  const isMoney = has(terms, "cost", "listed", "negotiated", "net") && !has(terms, "reach", "traffic");
  // Beside pesos, "MN" is "moneda nacional".
  if (isMoney && letters === "mn") return isMarked && !["$", "MXN"].includes(currencyIn(header) ?? "$");
  if (isMarked || !before) return true;
  return (!isMoney || letters === "k") && means(before, "reach", "traffic", "cost", ...PERIODS);
}
