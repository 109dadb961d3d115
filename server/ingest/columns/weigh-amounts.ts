// How well a column fits each role that holds an amount, from 0 for not at all to about 100.

import { currencyIn } from "@/lib/currency";
import { countDays } from "@/lib/period";
import { isFreeOfCharge, parseRate } from "../values/rate";
import type { ColumnEvidence } from "./column-evidence";
import { PERIODS, periodIn, scaleIn } from "./header-units";
import { has, hasOnly, readTerms, SETUP } from "./terms";
import type { Concept } from "./vocabulary/concepts";

const NO_AMOUNT: Concept[] = ["share", "detail", "person", "name", "type", "id", "code", "perThousand", "category"];
const PHONE = /^\+\d|^0\d{6}|^\(?\d{2,4}\)?[-. ]\d{3,4}[- ]\d{4}$|^\d{10,}$/;
const AGE_BAND = /\d\d\s*[-–_]\s*\d\d(?!\d)/;

const listPositive = ({ amounts }: ColumnEvidence): number[] => amounts.filter((amount): amount is number => !!amount);

/** A column that holds no amount yet, only blanks or "TBD", is taken if no other will do. */
function weighValues(column: ColumnEvidence, score: number): number {
  if (column.share((text) => text.endsWith("%") && !parseRate(text)) > 0.5) return 0;
  if (column.share((text) => parseRate(text)?.point) > 0) return score;
  return new Set(column.values).size > 3 || column.share(periodIn) > 0.5 ? 0 : score / 10;
}

/** Of several periods for one amount, the nearest to the stored one is likeliest to be what is sold. */
function weighPeriod({ caption }: ColumnEvidence, storedDays: number): number {
  const period = periodIn(caption);
  return period ? Math.max(1, 5 - Math.abs(Math.log(countDays(period) / storedDays))) : 0;
}

export function weighReach(column: ColumnEvidence): number {
  const { terms, caption } = column;
  if (!has(terms, "reach", "traffic") || has(terms, "cost", "fee", "facing", ...SETUP, ...NO_AMOUNT)) return 0;
  if (column.share(PHONE) > 0.5 && has(terms, "reach") && /^[ck]onta|контакт/i.test(column.name)) return 0;
  const largest = Math.max(0, ...listPositive(column)) * scaleIn(caption);
  // "Traffic from" names a direction.
  if (largest < 1 && (largest > 0 || !has(terms, "reach"))) return 0;
  const base = column.name.toLowerCase() === "reach" ? 100 : has(terms, "reach") ? 80 : 60;
  // People are counted once in a "reach", and the field holds impressions.
  const isUnique = base === 80 && terms.some(({ text }) => /^(reach|alcance|reichweite|охват)$/.test(text));
  const isPart = has(terms, "segment") || AGE_BAND.test(column.name);
  const unknown = terms.filter(({ text, concepts }) => concepts.length === 0 && text.length > 1).length;
  const doubt = (isPart ? 15 : 0) + (isUnique ? 6 : 0) + Math.min(unknown, 2) / 10;
  const score = base + weighPeriod(column, 7) + (has(terms, "total") ? 0.5 : 0) - doubt;
  // Numbers that never pass 100 may be percentages.
  return weighValues(column, largest <= 100 ? score / 2 : score);
}

const holdsMoney = (column: ColumnEvidence): boolean =>
  !!currencyIn(column.caption) || column.share((text) => parseRate(text)?.currency) > 0.5;

/** The price of a whole booking, of a length that the header does not give. */
export const isBookingTotal = ({ terms, caption }: ColumnEvidence): boolean =>
  has(terms, "total", "segment") && !periodIn(caption);

export function weighCost(column: ColumnEvidence): number {
  const { terms, caption } = column;
  const period = periodIn(caption);
  const isPriced = has(terms, "cost", "listed");
  // "Net", "Monthly fee" and a "Weekly" that holds money are rates too, when they say no more.
  const isImplied =
    hasOnly(terms, "negotiated", "net", "gross", "fee", "media", "thing", "period", "four", ...PERIODS) &&
    (has(terms, "negotiated", "net") || (!!period && (has(terms, "fee") || holdsMoney(column))));
  if (!isPriced && !isImplied) return 0;
  // A "Dec rate" is December's.
  if (has(terms, "traffic") && !terms.some(({ text }) => text === "dec")) return 0;
  if (has(terms, "reach", "currency", "tax", "otherCharge", "perMeasure", ...SETUP, ...NO_AMOUNT)) return 0;
  if (has(terms, "perPlay") && (!period || period === "day")) return 0;
  const kinds: [boolean, number][] = [
    [column.name === "cost", 120],
    [has(terms, "negotiated"), 110],
    [has(terms, "net"), 98],
    [column.name.toLowerCase() === "cost", 88],
    [has(terms, "listed"), 80],
  ];
  const base = kinds.find(([isMet]) => isMet)?.[1] ?? 70;
  const includesMore = has(terms, "afterTax", "including") || readTerms(column.name).length > terms.length;
  const doubt = (has(terms, "total") ? 1 : 0) + (includesMore && !has(terms, "excluding") ? 1 : 0);
  const isPlain = terms.every(({ concepts }) => concepts.length > 0 && !concepts.includes("gross"));
  const score = isBookingTotal(column) ? base / 4 : base + weighPeriod(column, 28) - doubt + (isPlain ? 0.5 : 0);
  return weighValues(column, score);
}

export function weighSetupCost(column: ColumnEvidence): number {
  const { terms } = column;
  if (!has(terms, ...SETUP) || has(terms, "tax", "perMeasure", "otherCharge", ...NO_AMOUNT)) return 0;
  const isPriced = has(terms, "cost", "fee") || terms.some(({ text }) => /^(frais|cout|prix) /.test(text));
  const around: Concept[] = ["and", "including", "excluding", "beforeTax", "afterTax", "total", "net", "thing"];
  if (!isPriced && !hasOnly(terms, ...SETUP, ...around)) return 0;
  // "Installation" can also head a date or a year.
  if (!isPriced && column.share(/^(19|20)\d\d(\d{4})?$/) > 0.9 && column.share(/00$/) < 0.5) return 0;
  const holdsAmounts = column.share((text) => parseRate(text) ?? isFreeOfCharge(text)) > 0;
  return holdsAmounts ? 90 + (has(terms, "net", "negotiated") ? 1 : 0) : isPriced ? 9 : 0;
}

/** Of the columns of set-up costs, those to add up: never a total beside its parts, nor one charge twice. */
export function chooseSetupParts(columns: ColumnEvidence[]): ColumnEvidence[] {
  const isSumOfOthers = (column: ColumnEvidence): boolean =>
    listPositive(column).length > 0 &&
    column.amounts.every((amount, row) => {
      const all = columns.reduce((sum, { amounts }) => sum + (amounts[row] ?? 0), 0);
      return amount === undefined || Math.abs(all - 2 * amount) < 0.01;
    });
  const sum = columns.length > 2 && columns.findLast(isSumOfOthers);
  if (sum) return [sum];

  const listCharges = ({ terms }: ColumnEvidence): string[] =>
    terms.filter((term) => has([term], ...SETUP)).map(({ text }) => text);
  const covers = (whole: ColumnEvidence, part: ColumnEvidence): boolean => {
    const [charges, others] = [listCharges(whole), listCharges(part)];
    if (others.every((charge) => charges.includes(charge))) return true;
    if (has(whole.terms, "total") && has(whole.terms, "setupCost")) return true;
    const isWider = has(whole.terms, "total") || charges.length > others.length;
    return isWider && SETUP.every((concept) => !has(part.terms, concept) || has(whole.terms, concept));
  };
  // Of two that cover each other, the one weighed higher comes first, and stays.
  return columns.filter(
    (part, at) =>
      !columns.some((whole, other) => other !== at && covers(whole, part) && (other < at || !covers(part, whole))),
  );
}
