import { Refusal } from "@/lib/refusal";
import { shortened } from "../characters";
import { MAX_COLUMNS } from "../limits";
import { type Cell, type Row, toText } from "../table";
import type { Header } from "./find-header";
import { periodIn, scaleIn } from "./header-units";
import { LAT_WORD, LON_WORD, splitWords } from "./header-words";
import { joinHeaderRows } from "./join-header-rows";
import { isJust, readTerms } from "./terms";

/** A number alone, or degrees among other text, but not the "1,000" of a header. */
const FIGURE = /^-?\d+([.,]\d+)?$|\d[.,](\d\d\b|\d{4})|\d°/;
const isFigure = (cell: Cell | undefined): boolean => typeof cell === "number" || FIGURE.test(cell?.slice(0, 80) ?? "");
const listTexts = (cells: Cell[]): string[] => cells.slice(0, MAX_COLUMNS).map((cell) => toText(cell).slice(0, 200));
const foldCells = (cells: Cell[]): string[] =>
  listTexts(cells).map((text) => `${splitWords(text)}${text.match(/\p{Sc}/u) ?? ""}`);

/** True for a row that names columns as the header does. Every row without a position is tried, so it must be quick. */
export function isHeaderAgain({ cells }: Row, header: Header): boolean {
  if (!header.cells || cells.some(isFigure)) return false;
  const listLower = (each: Cell[]): string[] => listTexts(each).flatMap((text) => text.toLowerCase() || []);
  const [texts, known] = [listLower(cells), new Set(listLower(header.cells))];
  if (texts.length >= 2 && texts.filter((text) => known.has(text)).length > texts.length / 2) return true;
  const isNamed = (word: RegExp, concept: "lat" | "lon"): boolean =>
    texts.some((text) => word.test(text) && isJust(readTerms(text), concept));
  return isNamed(LAT_WORD, "lat") && isNamed(LON_WORD, "lon");
}

/**
 * Returns a function to be given every row of data in turn. Below a second header that orders the columns differently,
 * it puts each row's cells in the order of the first.
 */
export function followSections(header: Header): (row: Row) => Row {
  if (!header.cells) return (row) => row;
  let order: number[] | undefined;
  let previous: Row | undefined;
  // The column that last showed a row to be data nearly always shows it of the next.
  let telling = 0;
  return (row) => {
    if (!isFigure(row.cells[telling])) {
      const found = row.cells.findIndex(isFigure);
      if (found >= 0) telling = found;
      else if (isHeaderAgain(row, header)) order = findOrder(header, row, previous);
    }
    previous = row;
    if (!order) return row;
    const { cells, currencies } = row;
    const rest = cells.filter((_, column) => !order?.includes(column));
    return {
      ...row,
      cells: [...order.map((column) => cells[column] ?? ""), ...rest],
      currencies: currencies && order.map((column) => currencies[column]),
    };
  };
}

/** Where each of the first header's columns is now. Undefined if none has moved. */
function findOrder(header: Header, row: Row, above: Row | undefined): number[] | undefined {
  const refuse = (difference: string): Refusal =>
    new Refusal(
      `Line ${row.line} is a second header, and ${difference}. Give each section the same headers, or import them as separate files.`,
    );
  const [first, now] = [foldCells(header.cells ?? []), foldCells(row.cells)];
  const used = new Set<number>();
  const order = first.map((text, column) => {
    const isStill = (now[column] ?? "") === text && !used.has(column);
    const found = isStill ? column : now.findIndex((each, at) => each === text && !used.has(at));
    used.add(found);
    return found;
  });
  const unknown = now.findIndex((text, column) => text !== "" && !used.has(column) && column < first.length);
  if (unknown >= 0) throw refuse(`its column "${shortened(toText(row.cells[unknown]), 60)}" is not in the first`);

  if (above?.line === row.line - 1 && !above.cells.some(isFigure)) {
    const { names, notes } = joinHeaderRows(above, row, row);
    const describe = (text: string): string => `${periodIn(text)} ${scaleIn(text)}`;
    const changed = order.findIndex((column, at) => {
      const caption = `${names[column] ?? ""} ${notes[column] ?? ""}`;
      const isStated = describe(caption) !== describe(toText(row.cells[column]));
      return isStated && describe(caption) !== describe(`${header.names[at]} ${header.notes?.[at] ?? ""}`);
    });
    if (changed >= 0) throw refuse(`the row above it gives "${header.names[changed]}" another period or scale`);
  }
  return order.every((column, at) => column === at) ? undefined : order;
}
