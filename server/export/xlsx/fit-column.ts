import { formatCount } from "@/lib/format";
import { DECIMALS } from "../column";
import type { ExportCell } from "../csv-file";
import type { SheetColumn } from "./workbook";

// Widths are in digits.
/** A text column is as wide as most of its cells, within these bounds, and the longer ones wrap. */
const TEXT = { least: 24, most: 48, share: 0.9 };
const DATE = 11;
/** For the indents, and for the filter's button. */
const PADDING = { text: 3, other: 4 };
/** For the larger numbers, and the total, of rows that have yet to come. */
const SPARE = { cell: 2, total: 5 };

/** Spaces and thin letters are narrower than digits, capitals wider, and Chinese and Japanese twice as wide. */
function measureText(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return (
    text.length -
    0.4 * count(/[ .,fijlrt]/g) +
    0.2 * count(/\p{Lu}/gu) +
    0.5 * count(/[mwMW]/g) +
    count(/[\u2e80-\ud7ff\uff00-\uff60]/g)
  );
}

const MAX_ROW_POINTS = 409;

/** The height of a wrapped text. Neither a merged cell nor LibreOffice's print fits a row to it unaided. */
export function fitHeight(text: string, columnWidth: number, points = 11): number {
  const room = ((columnWidth - PADDING.text) * 11) / points;
  const lines = text.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil(measureText(line) / room)), 0);
  return Math.min(MAX_ROW_POINTS, lines * Math.ceil(1.35 * points));
}

/** The least width that holds a header in two lines. */
function measureHeader(header: string): number {
  const words = header.split(" ");
  const measureSplit = (at: number): number =>
    Math.max(...[words.slice(0, at), words.slice(at)].map((line) => measureText(line.join(" "))));
  return Math.min(...words.map((_, at) => measureSplit(at)));
}

function measureNumbers(numbers: number[], decimals: number, hasTotal: boolean, isWhole: boolean): number {
  const sizes = numbers.map(Math.abs);
  const largest = hasTotal ? sizes.reduce((sum, size) => sum + size, 0) : Math.max(...sizes);
  const sign = numbers.some((number) => number < 0) ? 1 : 0;
  const spare = isWhole ? 0 : SPARE[hasTotal ? "total" : "cell"];
  return sign + formatCount(largest).length + (decimals && decimals + 1) + spare;
}

export function fitColumn(
  { header, type, hasTotal }: SheetColumn,
  cells: ExportCell[],
  isWhole: boolean,
): { width: number; wraps: boolean } {
  const padWidth = (width: number, padding: number): number =>
    Math.ceil(Math.max(width + padding, Math.min(TEXT.most, measureHeader(header)) + PADDING.other + 1));
  if (type === "date") return { width: padWidth(DATE, PADDING.text), wraps: false };
  if (type !== "text")
    return {
      width: padWidth(measureNumbers(cells.map(Number), DECIMALS[type], hasTotal, isWhole), PADDING.other),
      wraps: false,
    };
  const widths = cells.flatMap((cell) => (cell ? measureText(String(cell)) : [])).sort((a, b) => a - b);
  const [usual = 0, widest = 0] = [widths[Math.floor(TEXT.share * widths.length)], widths.at(-1)];
  const width = Math.min(widest, TEXT.most, Math.max(usual, TEXT.least));
  return { width: padWidth(width, PADDING.text), wraps: widest > width };
}
