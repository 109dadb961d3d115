import { type Amount, parseAmount } from "@/lib/amount";
import type { Period } from "@/lib/period";
import { COUNTS, PERIODS, periodIn } from "../columns/header-units";
import { dropAsides, has, hasOnly, isJust, readTerms } from "../columns/terms";
import type { Concept } from "../columns/vocabulary/concepts";
import type { Cell } from "../table";

export interface Rate extends Amount {
  /** The period that the cell itself gives, as "$900/wk" does. */
  period?: Period | undefined;
}

const MAX_LENGTH = 80;
const TERMS_OF_SALE: Concept[] = ["including", "excluding", "beforeTax", "afterTax", "tax", "net", "and", "thing"];
const BESIDE_AMOUNT: Concept[] = [...PERIODS, ...COUNTS, ...TERMS_OF_SALE, "period", "reach", "traffic", "cost"];
/** Where an amount can end and words begin. */
const BREAK = /[\s/+(*]|(?<=\d)\p{L}|[\p{sc=Han}\p{sc=Hiragana}]/gu;
const LABEL = /^[\p{L}]+(?:\s*:\s*|\s+|(?<=\p{sc=Han}))(?=\D{0,4}\d)/u;

/** True for words that leave a number as it is, but for its period. */
function isRemark(text: string): boolean {
  if (/^\s*[-–~%]/.test(text) || (/\d/.test(text) && !periodIn(text) && !has(readTerms(text), "tax"))) return false;
  return hasOnly(dropAsides(readTerms(text)), ...BESIDE_AMOUNT);
}

/** An amount as a grid writes it, which may be with its period or a word on tax: "$900/wk", "1 200 € HT", "月額3万円". */
export function parseRate(cell: Cell | undefined): Rate | undefined {
  const plain = parseAmount(cell);
  if (plain || typeof cell !== "string" || cell.length > MAX_LENGTH || !/[\d０-９]/.test(cell)) return plain;
  const whole = cell.normalize("NFKC").trim();
  const label = LABEL.exec(whole)?.[0] ?? "";
  const before = periodIn(label) && isRemark(label) ? label : "";
  const text = whole.slice(before.length);
  for (const end of [text.length, ...[...text.matchAll(BREAK)].map(({ index }) => index).reverse()]) {
    const [amount, after] = [parseAmount(text.slice(0, end)), text.slice(end)];
    // In "4 weeks" the number is a length of time.
    const isLength = /^[\d\s]+$/.test(text.slice(0, end)) && has(readTerms(after).slice(0, 1), ...PERIODS);
    if (isLength && Number(text.slice(0, end)) < 100 && !after.includes("/")) return undefined;
    if (amount && isRemark(after)) return { ...amount, period: periodIn(before) ?? periodIn(after) };
  }
  return undefined;
}

/** "Weekly", "per 4 weeks", or a bare 14 under "Period (days)". */
export function parsePeriodCell(text: string, header: string): Period | undefined {
  if (/^\d+$/.test(text)) {
    const unit = periodIn(header);
    return unit && Number(text) > 0 ? periodIn(`${text} ${unit}`) : undefined;
  }
  return hasOnly(readTerms(text), ...BESIDE_AMOUNT, "face") && !/\d[-–.,]\d/.test(text) ? periodIn(text) : undefined;
}

export const isFreeOfCharge = (text: string): boolean =>
  has(readTerms(text), "free") && !/\d/.test(text) && hasOnly(readTerms(text), "free", "cost", "media");

/** A dash, "N/A" and the like. */
export const standsForBlank = (text: string): boolean => /^[-–—.]*$/.test(text) || isJust(readTerms(text), "none");
