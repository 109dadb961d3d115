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
  /** True if it has a multiple of its own, as "1.2M" does. */
  isScaled?: true;
}

const MAX_LENGTH = 60;
const WHOLE = /^\d+$/;
const SCIENTIFIC = /^\d+([.,]\d+)?e[+-]?\d+$/i;
const MULTIPLES: Record<string, number> = {
  ...Object.fromEntries(["k", "thousand", "mil", "mila", "tsd", "тыс", "千"].map((word) => [word, 1e3])),
  ...Object.fromEntries(["m", "mm", "mn", "mln", "mio", "млн", "百万", "百萬"].map((word) => [word, 1e6])),
  ...Object.fromEntries(
    ["million", "millions", "millones", "milhões", "milioni", "millionen"].map((word) => [word, 1e6]),
  ),
  ...{ 万: 1e4, 萬: 1e4, lakh: 1e5, lakhs: 1e5, lac: 1e5, crore: 1e7, 亿: 1e8, 億: 1e8 },
};
const PARTS = new RegExp(
  String.raw`^([^\d.,]*|(?:Rs|Rp|S/)\.\s*)([.,]?\d(?:[\d.,'’\s]*\d)?)([.,][-–]*|/-)?\s*(?:(${Object.keys(MULTIPLES)
    .sort((a, b) => b.length - a.length)
    .join("|")})(?![a-zа-я])\.?)?(\D*)$`,
  "i",
);
/** What may stand beside a number: one currency's sign, code or name. Anything else, such as "from" or "/day", changes its meaning. */
const AFFIX =
  /^([a-z]{0,3}\p{Sc}|[a-z]{3}|R[sp]\.?|RM?|Kč|zł|[日美港欧歐]?元|円|kr\.?|euros?|dollars?|pesos|reais|р(уб(лей|ля)?)?\.?|S\/\.?|M\.N\.)?$/iu;

/** Undefined for anything but one plain positive or zero amount: "TBD", "2,000-3,000", "-5". */
export function parseAmount(cell: string | number | null | undefined): Amount | undefined {
  if (typeof cell === "number") return cell >= 0 && Number.isFinite(cell) ? { point: cell, comma: cell } : undefined;
  const text = halfWidth(cell?.trim() ?? "").replace(/^'/, "");
  if (text.length > MAX_LENGTH) return undefined;
  if (WHOLE.test(text) || SCIENTIFIC.test(text)) return parseAmount(Number(text.replace(",", ".")));

  const [, before = "", digits = "", ending = "", multiple = "", after = ""] = PARTS.exec(text) ?? [];
  const affixes = [before.trim(), after.trim()];
  if (!digits || !affixes.every((affix) => AFFIX.test(affix))) return undefined;
  const currency = before || after ? currencyIn(affixes.join(" ")) : undefined;
  if (!currency && affixes.some((affix) => /^([a-z]{3}|r[mp]?)$/i.test(affix))) return undefined;

  // The dash of "1.200,-" stands for no cents, and so shows the decimal mark.
  const amount = (/^[.,][-–]/.test(ending) && readDigits(`${digits}${ending[0]}00`)) || readDigits(digits);
  const times = MULTIPLES[multiple.toLowerCase()] ?? 1;
  const scaled = (value: number): number => (times === 1 ? value : Number((value * times).toPrecision(15)));
  if (!amount) return undefined;
  const values = { point: scaled(amount.point), comma: scaled(amount.comma) };
  return { ...amount, ...values, ...(currency && { currency }), ...(times > 1 && { isScaled: true }) };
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
