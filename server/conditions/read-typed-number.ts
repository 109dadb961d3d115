import { isAmbiguous, parseTypedAmount } from "@/lib/typed-amount";
import { scaleAmount } from "../ingest/scale-amount";
import type { NumberColumn } from "./find-column";

/** In a column of decimals, such as ratings or latitudes, a typed 4.125 is a decimal too, and not 4,125. */
export function readTypedNumber(text: string, amongDecimals: boolean): number | undefined {
  const unsigned = text.trim().replace(/^[-−]/, "");
  const amount = amongDecimals && isAmbiguous(unsigned) ? Number(unsigned) : parseTypedAmount(unsigned);
  return amount === undefined || unsigned === text.trim() ? amount : -amount;
}

/** The number that the field holds where its column says `text`. */
export function readStoredNumber({ field, factor }: NumberColumn, text: string): number | undefined {
  const typed = readTypedNumber(text, field === "lat" || field === "lon");
  return typed === undefined ? undefined : scaleAmount(typed, factor);
}
