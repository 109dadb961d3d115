import { parseAmount } from "./amount";
import { Refusal } from "./refusal";

/** A bare "1.250", which is 1250 in half of the world. */
export const isAmbiguous = (text: string): boolean => /^-?[1-9]\d{0,2}\.\d{3}$/.test(text.trim());

/**
 * Reads an amount as a person types it, in a budget, a price or a filter: "25000", "$25,000", "1.250,50", "25k".
 * Undefined for anything else. A bare "1.250" is refused with both of its readings.
 */
export function parseTypedAmount(text: string): number | undefined {
  const amount = parseAmount(text);
  if (!amount?.fractionUnder) return amount?.point;
  const [fraction, whole] = [Math.min(amount.point, amount.comma), Math.max(amount.point, amount.comma)];
  if (isAmbiguous(text)) {
    const decimal = isAmbiguous(String(fraction)) ? `${fraction}0` : fraction;
    throw new Refusal(`"${text.trim()}" can be read in two ways. Write ${whole}, or ${decimal} for the fraction.`);
  }
  // Money has no third decimal, but "1.125M" has.
  return /\d\s*(k|mm?)(?![a-z])/i.test(text) ? fraction : whole;
}
