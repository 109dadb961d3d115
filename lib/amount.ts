import { currencyIn } from "./currency";

export type DecimalMark = "point" | "comma";

/** A reach or a cost as it was written. */
export interface Amount {
  /** Its value under each decimal mark. The two differ only for the likes of "1,250". */
  point: number;
  comma: number;
  /** The decimal mark that its spelling proves. */
  proves?: DecimalMark;
  /** For the likes of "1,250": the mark under which it is a fraction. */
  fractionUnder?: DecimalMark;
  currency?: string;
}

const MAX_LENGTH = 60;
const WHOLE = /^\d+$/;
const SCIENTIFIC = /^\d+([.,]\d+)?e[+-]?\d+$/i;
const PARTS = /^([^\d.,]*|Rs\.\s*)([.,]?\d(?:[\d.,'’\s]*\d)?)(?:[.,][-–]*|\/-)?\s*(k|mm|m)?(?![a-z])(\D*)$/i;
const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6, mm: 1e6 };
/** What may stand beside a number: one currency sign or code. Anything else, such as "from" or "/day", changes its meaning. */
const AFFIX = /^([a-z]{0,3}\p{Sc}|[a-z]{3}|Rs\.?|zł|元|kr\.?|euros?|dollars?)?$/iu;

/** Undefined for anything but one plain positive or zero amount: "TBD", "2,000-3,000", "-5". */
export function parseAmount(cell: string | number | null | undefined): Amount | undefined {
  if (typeof cell === "number") return cell >= 0 && Number.isFinite(cell) ? { point: cell, comma: cell } : undefined;
  const text = halfWidth(cell?.trim() ?? "").replace(/^'/, "");
  if (text.length > MAX_LENGTH) return undefined;
  if (WHOLE.test(text) || SCIENTIFIC.test(text)) return parseAmount(Number(text.replace(",", ".")));

  const [, before = "", digits = "", multiple = "", after = ""] = PARTS.exec(text) ?? [];
  const affixes = [before.trim(), after.trim()];
  if (!digits || !affixes.every((affix) => AFFIX.test(affix))) return undefined;
  const currency = before || after ? currencyIn(affixes.join(" ")) : undefined;
  if (!currency && affixes.some((affix) => /^[a-z]{3}$/i.test(affix))) return undefined;

  const amount = readDigits(digits);
  const times = MULTIPLES[multiple.toLowerCase()] ?? 1;
  const scaled = (value: number): number => (times === 1 ? value : Number((value * times).toPrecision(15)));
  return (
    amount && { ...amount, point: scaled(amount.point), comma: scaled(amount.comma), ...(currency && { currency }) }
  );
}

/** Groups of three, or India's groups of two before the last. */
const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}([,'’\s]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?$/,
  comma: /^(\d*|[1-9]\d{0,2}([.'’\s]\d{3})+)(,\d+)?$/,
};

function readDigits(digits: string): Amount | undefined {
  const point = SPELLINGS.point.test(digits) ? Number(digits.replace(/[^\d.]/g, "")) : undefined;
  const comma = SPELLINGS.comma.test(digits) ? Number(digits.replace(/[^\d,]/g, "").replace(",", ".")) : undefined;
  if (point === undefined) return comma === undefined ? undefined : { point: comma, comma, proves: "comma" };
  if (comma === undefined) return { point, comma: point, proves: "point" };
  return point === comma ? { point, comma } : { point, comma, fractionUnder: point < comma ? "point" : "comma" };
}

/** Digits and signs typed on an East Asian keyboard, as ordinary ones. */
export function halfWidth(text: string): string {
  return text.replace(/[\uff01-\uff5e]+/g, (wide) => wide.normalize("NFKC"));
}
