// A header can take two rows: a band above the names, or their units below.

import { currencyIn } from "@/lib/currency";
import { type Row, toText } from "../table";
import { parseRate } from "../values/rate";
import { COUNTS, PERIODS, periodIn, SCALES, scaleIn } from "./header-units";
import { has, hasOnly, isJust, readTerms, SETUP } from "./terms";
import type { Concept } from "./vocabulary/concepts";

const QUALIFIERS: Concept[] = [...PERIODS, ...COUNTS, ...SCALES, "period", "start", "end", "net", "total", "beforeTax"];

const isCoordinate = (text: string): boolean => has(readTerms(text), "lat", "lon", "point");
/** Says nothing without the cell above it: "Weekly", "From", "(£)". */
const isQualifier = (text: string): boolean => hasOnly(readTerms(text), ...QUALIFIERS);
const statesUnit = (text: string): boolean => !!periodIn(text) || scaleIn(text) > 1 || !!currencyIn(text);

/** Each column's text in the row above the names. A title or a line such as "Flight: 8 weeks" gives none. */
function spreadBands(upper: string[], names: string[]): string[] {
  const texts = upper.filter(Boolean);
  const start = upper.findIndex(Boolean);
  const isAtEdge = start <= names.findIndex(Boolean) && names[start] !== "";
  const isLabelled =
    texts.length === 2 &&
    !!upper[start + 1] &&
    !!names[start + 1] &&
    !has(readTerms(texts[0] ?? ""), "reach", "cost", ...PERIODS);
  if (texts.some((text) => /[:：]$/.test(text)) || (isAtEdge && (new Set(texts).size === 1 || isLabelled))) return [];
  // "Client, Acme, Flight, 8 weeks" is such a line without its colons.
  const isLabel = (text: string, at: number): boolean =>
    isJust(readTerms(text), "foreign", "segment", "period") && !!upper[at + 1] && upper[at + 1] !== text;
  if (upper.some(isLabel)) return [];
  // A workbook repeats a merged band in each of its cells, and text leaves blanks after it.
  if (upper.some((text, at) => text && text === upper[at + 1])) return upper;
  let band = "";
  return names.map((name, at) => {
    const crosses = isCoordinate(name) !== isCoordinate(names[at - 1] ?? "") || !names[at - 1];
    band = upper[at] || (name && !crosses ? band : "");
    return band;
  });
}

/** True if the row below the header holds its units, or the rest of its names, and so is no data. */
export function isSecondRow(header: Row, row: Row): boolean {
  const texts = row.cells.map(toText).filter((text, at) => text !== "" && text !== toText(header.cells[at]));
  if (row.line !== header.line + 1 || texts.length === 0) return false;
  if (row.cells.some((cell) => parseRate(cell)?.point && scaleIn(toText(cell)) === 1)) return false;
  if (toText(row.cells[0]) === texts[0] && new Set(texts).size === 1) return false;
  const isHeading = (text: string): boolean =>
    statesUnit(text) || isJust(readTerms(text), "lat", "lon", "reach", "cost", ...SETUP, ...QUALIFIERS);
  return texts.filter(isHeading).length > texts.length / 2;
}

/** The names of the columns, and for each what the other row adds. `main` is the row that names the coordinates. */
export function joinHeaderRows(upperRow: Row, lowerRow: Row, main: Row): { names: string[]; notes: string[] } {
  const width = Math.max(upperRow.cells.length, lowerRow.cells.length);
  const list = ({ cells }: Row): string[] => Array.from({ length: width }, (_, at) => toText(cells[at]));
  const [upper, lower] = [list(upperRow), list(lowerRow)];
  let last = "";
  const bands =
    main === lowerRow
      ? spreadBands(upper, lower)
      : upper.map((text, at) => {
          last = text || (lower[at] ? last : "");
          return last;
        });
  const isRepeated = (texts: string[], text: string): boolean => texts.indexOf(text) !== texts.lastIndexOf(text);
  const columns = lower.map((below, at): [name: string, note: string] => {
    const above = bands[at] ?? "";
    if (!above || !below || above === below) return [below || above, ""];
    const joined: [string, string] = [`${above} ${below}`, ""];
    if (main === upperRow) {
      if (isCoordinate(below) && !isCoordinate(above)) return [below, ""];
      return isRepeated(bands, above) || !isQualifier(below) ? joined : [above, below];
    }
    const isCharge = has(readTerms(above), ...SETUP) && !has(readTerms(above), "media", "cost");
    const needsBand =
      isRepeated(lower, below) || isQualifier(below) || (isCharge && isJust(readTerms(below), "cost", "fee"));
    return needsBand ? joined : [below, above];
  });
  return { names: columns.map(([name]) => name), notes: columns.map(([, note]) => note) };
}
