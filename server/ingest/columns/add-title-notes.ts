import { currencyIn } from "@/lib/currency";
import { type Row, toText } from "../table";
import { COUNTS, PERIODS, periodIn, SCALES, scaleIn } from "./header-units";
import { dropAsides, has, hasOnly, readTerms } from "./terms";
import type { Concept } from "./vocabulary/concepts";

const TERMS_OF_SALE: Concept[] = ["net", "gross", "tax", "beforeTax", "afterTax", "including", "excluding", "and"];
const UNIT_READERS = [periodIn, currencyIn, (text: string): boolean => scaleIn(text) > 1];
const MAX_NOTE_LENGTH = 200;

/** Gives "All rates are per week", above the header, to the columns of rates. A sentence that says more is passed over. */
export function addTitleNotes<Header extends { names: string[]; notes?: string[] }>(
  header: Header,
  above: Row[],
): Header {
  const sentences = above.flatMap(({ cells }) => {
    // A row of several texts is a band, or labels with their values.
    const [text = "", ...others] = new Set(cells.map(toText).filter(Boolean));
    return others.length > 0 || text.length > MAX_NOTE_LENGTH ? [] : text.split(/(?<=\p{L}{4})\. |[;。\n]/u);
  });
  const notes = header.names.map((_, column) => header.notes?.[column] ?? "");
  for (const amount of ["cost", "reach"] as const) {
    for (const sentence of sentences.filter((each) => statesUnits(each, amount))) {
      header.names.forEach((name, column) => {
        const isOverruled = UNIT_READERS.some((read) => read(sentence) && read(`${name} ${notes[column]}`));
        if (has(readTerms(name), amount) && !isOverruled) notes[column] = `${notes[column]} ${sentence}`.trim();
      });
    }
  }
  return notes.some(Boolean) ? { ...header, notes } : header;
}

function statesUnits(sentence: string, amount: Concept): boolean {
  const terms = dropAsides(readTerms(sentence));
  const isPlain = hasOnly(terms, amount, "thing", ...PERIODS, ...COUNTS, ...SCALES, ...TERMS_OF_SALE);
  return has(terms, amount) && isPlain && UNIT_READERS.some((read) => read(sentence));
}
