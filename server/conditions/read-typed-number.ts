import { Refusal } from "@/lib/refusal";
import { isAmbiguous, parseTypedAmount } from "@/lib/typed-amount";
import { scaleAmount } from "../ingest/scale-amount";
import type { Comparison } from "./condition";
import type { NumberColumn } from "./find-column";

/** What the column's own cells mean by the mark in "4.125" and in "4,125". */
interface Marks {
  /** If it is unknown, the number is refused. */
  point?: "decimal" | "thousands" | undefined;
  /** If it is unknown, it parts thousands. */
  comma?: "decimal" | "either" | undefined;
}

/** Reads a number in the column's own form, or in any that cannot be mistaken. */
export function readTypedNumber(text: string, marks: Marks): number | undefined {
  const [, minus, unsigned = ""] = /^([-−])?\+?(.*?)%?$/s.exec(text.trim()) ?? [];
  const amount = readUnsigned(unsigned.trim(), marks);
  return amount !== undefined && minus ? -amount : amount;
}

function readUnsigned(text: string, { point, comma }: Marks): number | undefined {
  if (point && isAmbiguous(text)) return Number(point === "decimal" ? text : text.replace(".", ""));
  if (!comma || !/^[1-9]\d{0,2},\d{3}$/.test(text)) return parseTypedAmount(text);
  if (comma === "decimal") return Number(text.replace(",", "."));
  throw new Refusal(
    `"${text}" can be read in two ways, since the datasets have different decimal marks. Write ${text.replace(",", "")}, or ${text}0 for the fraction.`,
  );
}

/** The number that the field holds where its column says `text`. */
export function readStoredNumber({ field, factor }: NumberColumn, text: string): number | undefined {
  const typed = readTypedNumber(text, { point: field === "lat" || field === "lon" ? "decimal" : undefined });
  return typed === undefined ? undefined : scaleAmount(typed, factor);
}

export function refuseTyped({ column, value }: Comparison): never {
  throw new Refusal(`The filter on "${column}" needs a number, or a date as in 2027-03-31, not "${value}".`);
}
