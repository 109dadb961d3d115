import type { Period } from "@/lib/period";
import { has, means, readTerms, type Term } from "./terms";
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
export const COUNTS: Concept[] = ["one", "two", "three", "four"];

const MULTIPLES = { million: 1e6, tenThousand: 1e4, thousand: 1e3 };
export const SCALES = Object.keys(MULTIPLES) as (keyof typeof MULTIPLES)[];

/** Ages are not lengths of time: "18+ Weekly", "A25-54 Weekly", "A18 Weekly". */
const AGES = /\d+\s*\+|\d\d\s*[-–]\s*\d\d|\b(?:[APMW]|adults? ?)\d\d\b(?!\s*[-–]\s*\d)/gi;
/** Nor are "2027年" and "3月", which are dates, or "w/" for "with". */
const NO_LENGTHS = /\d{4}\s*(年|год\p{L}*)|\d\s*月(?![額間均])|\bw\//giu;

function readCount(before: Term | undefined, term: Term): number {
  // A header made safe for a database can have lost the "+" of "18+".
  if (term.text === "weekly" && /^(18|21)$/.test(before?.text ?? "")) return 0;
  if (/^[1-9]\d{0,2}$/.test(before?.text ?? "")) return Number(before?.text);
  return COUNTS.findIndex((count) => means(before, count)) + 1;
}

/** The period that a header's numbers cover, or that a cell names. */
export function periodIn(text: string): Period | undefined {
  const all = readTerms(text.replace(AGES, " ").replace(NO_LENGTHS, " "));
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
  // The letters of "M18-34" and "4K" are no scale.
  const terms = readTerms(text.replace(AGES, " ").replace(/\d[km]\b|\/\s*m\b/gi, " "));
  const scale = SCALES.find((concept) => has(terms, concept));
  return scale ? MULTIPLES[scale] : 1;
}
