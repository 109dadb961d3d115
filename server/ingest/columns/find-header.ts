import { distinctNames } from "@/lib/distinct-names";
import { ALL_FIELDS } from "@/lib/fields";
import { unescaped } from "../cell-text";
import { shortened } from "../characters";
import { HEADER_ROWS, isTooLong, MAX_COLUMNS, OverLimit, tooLong, tooManyColumns } from "../limits";
import { type Cell, type Row, toText } from "../table";
import { parseCoordinate, parsePair } from "../values/coordinate";
import { STREET_ADDRESS } from "../values/street-address";
import { addTitleNotes } from "./add-title-notes";
import { isSecondRow, joinHeaderRows } from "./join-header-rows";
import { countOwnColumns } from "./own-header";
import { has, isJust, readTerms, type Term } from "./terms";
import type { Concept } from "./vocabulary/concepts";

/** A title may have this many rows that look like data. */
const TITLE_NUMBER_ROWS = 2;
/** What a row scores for naming the coordinates. */
const POSITION_SCORE = 10;
/** A column's name is stored with each row, and filters and addresses carry it. */
const NAME_LENGTH = 200;

export interface Header {
  /** Distinct and never blank. */
  names: string[];
  /** The first line that can hold data. */
  firstLine: number;
  /** False when the names are just "Column 1", "Column 2" and so on. */
  written: boolean;
  /** For each column, what a band above its name or a row below it adds, such as its period. */
  notes?: string[];
  /** The row that names the coordinates, if the header is a row of the file and so may come again. */
  cells?: Cell[];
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
  const firstNames = top[0]?.cells.map(toText) ?? [];
  if (top[0] && countOwnColumns(firstNames) > 0)
    return { ...namedHeader(firstNames.slice(0, firstNames.findLastIndex(Boolean) + 1)), firstLine: top[0].line + 1 };
  if (top.some((row) => row.cells.length > MAX_COLUMNS && toText(row.cells.slice(MAX_COLUMNS).join("")) !== ""))
    throw tooManyColumns();
  // The row after the last that could be the header shows where the data begins.
  const isData = rows.slice(0, HEADER_ROWS + 1).map(holdsPosition);
  // In a list of addresses, a few phone numbers may read as degrees.
  const above = top.slice(0, Math.max(isData.indexOf(true), 0));
  if (
    isData.filter(Boolean).length < isData.length / 2 &&
    above.some((row) => headerScore(row) >= 2 && mentions(listHeadings(row), "address"))
  )
    isData.fill(false);
  const firstData = isData.indexOf(true);
  const dataWidth = Math.max(0, ...rows.slice(Math.max(firstData, 0), HEADER_ROWS + 1).map(filled));

  // A title may have a number or two, but a row below real data is never the header: that data would be lost.
  let [dataAbove, isBelowHeader] = [0, false];
  const scores = top.map((row, index) => {
    if (isData[index]) dataAbove += isBelowHeader ? TITLE_NUMBER_ROWS + 1 : 1;
    const score = dataAbove > TITLE_NUMBER_ROWS || isData[index] || row.cells.some(isFraction) ? 0 : headerScore(row);
    isBelowHeader ||= score >= POSITION_SCORE;
    return score;
  });
  const best = scores.indexOf(Math.max(...scores));
  const namesPosition = (scores[best] ?? 0) >= POSITION_SCORE;
  if (firstData < 0 && !namesPosition) {
    refuseLateHeader(rows.slice(HEADER_ROWS));
    if (top.some(holdsAddress)) return findAddressHeader(top, rows);
  }
  // If no row has a known column name, the header is the nearest full row of text above the data.
  const plain = top
    .slice(0, Math.max(firstData, 0))
    .findLast((row) => filled(row) > dataWidth / 2 && !row.cells.some(isNumeric));
  const header = namesPosition || firstData < 0 ? top[best] : plain;
  if (header) return addTitleNotes(readHeader(header, rows), top.slice(0, top.indexOf(header)));

  const first = rows.find(
    (row, index) => index === firstData || (filled(row) > dataWidth / 2 && row.cells.some(isNumeric)),
  );
  return withoutHeader(rows, first);
}

function withoutHeader(rows: Row[], first: Row | undefined): Header {
  const width = Math.min(MAX_COLUMNS, Math.max(0, ...rows.map((row) => row.cells.length)));
  return { names: nameColumns(Array<string>(width).fill("")), firstLine: first?.line ?? 1, written: false };
}

const holdsAddress = ({ cells }: Row): boolean => cells.some((cell) => STREET_ADDRESS.test(toText(cell).slice(0, 100)));

/** For a list of addresses, whose rows are all text. Only a row that names a column is its header, or a shop would be lost. */
function findAddressHeader(top: Row[], rows: Row[]): Header {
  const namesColumn = (terms: Term[]): boolean =>
    has(terms, "address") || isJust(terms, "street", "city", "postcode", "description", "name", "thing");
  // A title may hold the firm's own address.
  const end = top
    .filter(holdsAddress)
    .slice(0, TITLE_NUMBER_ROWS + 1)
    .at(-1) as Row;
  const [header] = top
    .filter((row) => row.line < end.line && !holdsAddress(row) && listHeadings(row).some(namesColumn))
    .sort((a, b) => headerScore(b) - headerScore(a) || b.line - a.line);
  // Under one heading, lines that were split at their commas are still one address each.
  if (header && filled(header) === 1 && filled(end) > 1) return withoutHeader(rows, top[top.indexOf(header) + 1]);
  if (header) return addTitleNotes(readHeader(header, rows), top.slice(0, top.indexOf(header)));
  return withoutHeader(
    rows,
    top.find((row) => filled(row) > filled(end) / 2 || holdsAddress(row)),
  );
}

/** Joins the row below it or above it, if that is a part of the header too. */
function readHeader(main: Row, rows: Row[]): Header {
  const at = rows.indexOf(main);
  const [above, below] = [rows[at - 1], rows[at + 1]];
  const cells = main.cells.slice(0, MAX_COLUMNS);
  const alone = { names: nameColumns(cells), firstLine: main.line + 1, written: true, cells };
  const join = (upper: Row, lower: Row, leading: Row): Header => {
    const { names, notes } = joinHeaderRows(upper, lower, leading);
    const width = Math.min(MAX_COLUMNS, Math.max(cells.length, names.findLastIndex(Boolean) + 1));
    const written = leading.cells.slice(0, MAX_COLUMNS);
    return { ...alone, names: nameColumns(names.slice(0, width)), notes, firstLine: lower.line + 1, cells: written };
  };
  if (below && !holdsPosition(below) && isSecondRow(main, below))
    return join(main, below, namesBoth(below) && !namesBoth(main) ? below : main);
  return above?.line === main.line - 1 && !above.cells.some(isNumeric) ? join(above, main, main) : alone;
}

/** Refuses a header that is too far down the file, rather than mistake a line of the title for it. */
function refuseLateHeader(rows: Row[]): void {
  // An address such as "Point Road" can score as a header does, but no positions follow it.
  const firstData = rows.findIndex(holdsPosition);
  const found =
    firstData < 0 ? rows.find(namesBoth) : rows.slice(0, firstData).find((row) => headerScore(row) >= POSITION_SCORE);
  if (!found) return;
  throw new OverLimit(
    `The header is on line ${found.line}, and must be within the first ${HEADER_ROWS} rows that are not empty. Delete the rows above it.`,
  );
}

export function namedHeader(names: string[]): Header {
  if (names.length - countOwnColumns(names) > MAX_COLUMNS) throw tooManyColumns();
  return { names: nameColumns(names), firstLine: 0, written: true };
}

const listHeadings = ({ cells }: Row): Term[][] =>
  cells
    .slice(0, MAX_COLUMNS)
    .map(toText)
    // A postcode such as "V1X 6Y9" names no X and Y.
    .filter((text) => !/\b\p{L}\d\p{L} ?\d|\b\d[A-Z]{2}$/u.test(text))
    .map(readTerms)
    .filter((terms) => terms.length > 0 && terms.length <= 6);

const mentions = (headings: Term[][], concept: Concept): boolean => headings.some((terms) => has(terms, concept));

function namesBoth(row: Row): boolean {
  const headings = listHeadings(row);
  const namesPair = (...pair: Concept[]): boolean => pair.every((concept) => mentions(headings, concept));
  return namesPair("lat", "lon") || (namesPair("x", "y") && headings.length > 1);
}

const HEADER_CONCEPTS: Concept[] = [...ALL_FIELDS, "code", "number", "address", "description", "city", "type"];

/** Scores `POSITION_SCORE` if the row names the coordinates, and 1 for each other field that it names. */
function headerScore(row: Row): number {
  const headings = listHeadings(row);
  // A title merged across the sheet is one text, however many cells repeat it.
  const texts = new Set(row.cells.map(toText).filter(Boolean)).size;
  const fields = Math.min(texts - 1, HEADER_CONCEPTS.filter((concept) => mentions(headings, concept)).length);
  const isLocated = namesBoth(row) || (mentions(headings, "point") && fields > 0);
  return (isLocated ? POSITION_SCORE : 0) + Math.max(fields, 0) + Math.min(texts, headings.length) / 1000;
}

export const columnName = (header: Cell): string =>
  shortened(unescaped(toText(header)).replace(/\s+/g, " "), NAME_LENGTH);

function nameColumns(cells: Cell[]): string[] {
  if (cells.some((cell) => isTooLong(String(cell)))) throw tooLong("A column's header is");
  return distinctNames(cells.map((cell, index) => columnName(cell) || `Column ${index + 1}`));
}
