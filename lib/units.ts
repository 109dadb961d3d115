import { parseAmount } from "./amount";

export const METRES_IN = { m: 1, km: 1000, mi: 1609.344, ft: 0.3048 };
type LengthUnit = keyof typeof METRES_IN;
export type UnitSystem = "km" | "mi";

const SPELLINGS: [RegExp, LengthUnit][] = [
  [/^(m|met(er|re)s?)$/, "m"],
  [/^(km|kilomet(er|re)s?)$/, "km"],
  [/^(mi|miles?)$/, "mi"],
  [/^(ft|foot|feet)$/, "ft"],
];

const LENGTH = /^(?:(?:(\d+)[ -])?(\d+) ?[/⁄] ?(\d+)|([\d.,]+))(?:[ -]?([a-z]+)\.?)?$/;

/** Reads "500m", "1.5 km", "0,5 mi", "1,000 ft", "1/4 mi" or "1½ miles" as metres. A bare number needs a `defaultUnit`. */
export function parseLengthM(text: string, defaultUnit?: LengthUnit): number | undefined {
  const plain = text
    .replace(/[¼-¾⅐-⅞]/, " $&")
    .normalize("NFKC")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
  const [, whole = 0, above, below, digits = "", word] = LENGTH.exec(plain) ?? [];
  const unit = word ? SPELLINGS.find(([spelling]) => spelling.test(word))?.[1] : defaultUnit;
  if (unit && Number(below) > 0) return (Number(whole) + Number(above) / Number(below)) * METRES_IN[unit];
  const amount = parseAmount(digits);
  if (!unit || !amount) return undefined;
  // Nobody measures to the millimetre and writes a last zero, so "1.500 m" is 1500.
  const groupsByPoint = amount.fractionUnder === "point" && digits.endsWith("0") && METRES_IN[unit] <= 1 && !!word;
  return (groupsByPoint ? amount.comma : amount.point) * METRES_IN[unit];
}

export function formatLength(metres: number, system: UnitSystem): string {
  const unit = system === "km" ? (metres < 999.5 ? "m" : "km") : metres < 0.19 * METRES_IN.mi ? "ft" : "mi";
  const maximumFractionDigits = unit === "m" || unit === "ft" ? 0 : 2;
  return `${(metres / METRES_IN[unit]).toLocaleString("en-US", { maximumFractionDigits })} ${unit}`;
}

/** A length as text that reads back the same, in whichever unit is shortest. */
export function lengthText(metres: number): string {
  const spellings = (["m", "mi", "ft"] as const).map(
    (unit) => `${Number((metres / METRES_IN[unit]).toPrecision(12))}${unit}`,
  );
  return spellings.reduce((shortest, spelling) => (spelling.length < shortest.length ? spelling : shortest));
}

/** Round lengths in feet or miles are seldom whole metres. */
export const likelyUnits = (metres: number): UnitSystem => (Number.isInteger(metres) ? "km" : "mi");
