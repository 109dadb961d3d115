import { distinctNames } from "@/lib/distinct-names";
import { formatCount } from "@/lib/format";
import { shortened } from "../characters";
import { HEADER_ROWS, isTooLong, MAX_COLUMNS, OverLimit, tooLong } from "../limits";
import { type Cell, type Row, toText } from "../table";
import { parseCoordinate, parsePair } from "../values/coordinate";
import { HEADER_RULES, LAT_WORD, LON_WORD, POINT_WORD, splitWords, X_WORD, Y_WORD } from "./header-words";

const TITLE_NUMBER_ROWS = 2;
/** A column's name is stored with each row, and filters and addresses carry it. */
const NAME_LENGTH = 200;

export interface Header {
  /** Distinct and never blank. */
  names: string[];
  /** The first line that can hold data. */
  firstLine: number;
  /** False when the names are just "Column 1", "Column 2" and so on. */
  written: boolean;
}

const isNumeric = (cell: Cell): boolean => !Number.isNaN(parseCoordinate(cell));
const isFraction = (cell: Cell): boolean => isNumeric(cell) && !Number.isInteger(parseCoordinate(cell));
const filled = (row: Row): number => row.cells.filter((cell) => toText(cell) !== "").length;
const holdsPosition = ({ cells }: Row): boolean =>
  cells.filter(isFraction).length >= 2 || cells.some((cell) => parsePair(cell));

/** True once a file's first rows reach past anywhere that its header could be. */
export function isPastHeader(rows: Row[]): boolean {
  const last = rows.slice(-TITLE_NUMBER_ROWS - 1);
  return rows.length > HEADER_ROWS || (last.length > TITLE_NUMBER_ROWS && last.every(holdsPosition));
}

/** Finds the header among a file's first rows (the empty ones left out), below any title. */
export function findHeader(rows: Row[]): Header {
  const top = rows.slice(0, HEADER_ROWS);
  if (top.some((row) => row.cells.length > MAX_COLUMNS && toText(row.cells.slice(MAX_COLUMNS).join("")) !== ""))
    throw tooManyColumns();
  // The row after the last that could be the header shows where the data begins.
  const isData = rows.slice(0, HEADER_ROWS + 1).map(holdsPosition);
  const located = isData.indexOf(true);
  const dataWidth = Math.max(0, ...rows.slice(Math.max(located, 0), HEADER_ROWS + 1).map(filled));

  // A title may have a number or two, but a row below real data is never the header: that data would be lost.
  let [dataAbove, isBelowHeader] = [0, false];
  const scores = top.map((row, index) => {
    if (isData[index]) dataAbove += isBelowHeader ? TITLE_NUMBER_ROWS + 1 : 1;
    const score = dataAbove > TITLE_NUMBER_ROWS || isData[index] || row.cells.some(isFraction) ? 0 : headerScore(row);
    isBelowHeader ||= score >= 10;
    return score;
  });
  const best = scores.indexOf(Math.max(...scores));
  if (located < 0 && (scores[best] ?? 0) < 10) refuseLateHeader(rows.slice(HEADER_ROWS));
  // If no row has a known column name, the header is the nearest full row of text above the data.
  const plain = top
    .slice(0, Math.max(located, 0))
    .findLast((row) => filled(row) > dataWidth / 2 && !row.cells.some(isNumeric));
  const isTelling = (scores[best] ?? 0) >= 10 || (located < 0 && best >= 0);
  const header = isTelling ? top[best] : plain;
  if (header)
    return { names: nameColumns(header.cells.slice(0, MAX_COLUMNS)), firstLine: header.line + 1, written: true };

  const first = rows.find(
    (row, index) => index === located || (filled(row) > dataWidth / 2 && row.cells.some(isNumeric)),
  );
  const width = Math.min(MAX_COLUMNS, Math.max(0, ...rows.map((row) => row.cells.length)));
  return { names: nameColumns(Array<string>(width).fill("")), firstLine: first?.line ?? 1, written: false };
}

/** Refuses a header that is too far down the file, rather than mistake a line of the title for it. */
function refuseLateHeader(rows: Row[]): void {
  const found = rows.find((row) => holdsPosition(row) || headerScore(row) >= 10);
  if (!found || holdsPosition(found)) return;
  throw new OverLimit(
    `The header is on line ${found.line}, and must be within the first ${HEADER_ROWS} rows that are not empty. Delete the rows above it.`,
  );
}

export function namedHeader(names: string[]): Header {
  if (names.length > MAX_COLUMNS) throw tooManyColumns();
  return { names: nameColumns(names), firstLine: 0, written: true };
}

/** Scores 10 if the row names the coordinates, and 1 for each other field that it names. */
function headerScore(row: Row): number {
  const headers = row.cells
    .slice(0, MAX_COLUMNS)
    .map((cell) => splitWords(toText(cell)))
    .filter((words) => words && words.split(" ").length <= 6);
  const has = (word: RegExp): boolean => headers.some((words) => word.test(words));
  const fields = Object.values(HEADER_RULES).filter(({ likely }) => likely.some(has)).length;
  const twoColumns = (has(LAT_WORD) && has(LON_WORD)) || (has(X_WORD) && has(Y_WORD) && headers.length > 1);
  return (twoColumns || (has(POINT_WORD) && fields > 0) ? 10 : 0) + fields + headers.length / 1000;
}

export const columnName = (header: Cell): string => shortened(toText(header).replace(/\s+/g, " "), NAME_LENGTH);

function nameColumns(cells: Cell[]): string[] {
  if (cells.some((cell) => isTooLong(String(cell)))) throw tooLong("A column's header is");
  return distinctNames(cells.map((cell, index) => columnName(cell) || `Column ${index + 1}`));
}

function tooManyColumns(): OverLimit {
  return new OverLimit(`The file has more than the limit of ${formatCount(MAX_COLUMNS)} columns.`);
}
