import { splitWords } from "../columns/header-words";
import { findHemisphere, type Hemisphere } from "../values/degrees";

/** What the headers say of numbers that have no hemisphere of their own. */
export interface StatedHemispheres {
  isSouth: boolean;
  west: "W" | "O" | undefined;
  /** Columns of their own, such as "N/S" and "E/W", that follow the two coordinates. */
  letterColumns: [number, number] | undefined;
}

export function findStatedHemispheres(columns: number[], names: string[]): StatedHemispheres {
  const [first = [], second] = columns.map((column) => listHemispheres(names[column] ?? "", columns.length === 1));
  // A word in both headers, as in "South store lat" and "South store lon", is part of a name.
  const stated = second
    ? [...first, ...second].filter((each) => first.includes(each) !== second.includes(each))
    : first;
  const [a = 0, b] = columns;
  const holdsLetters = (column: number): boolean =>
    /^([ns] ?[ns]|[ewo] ?[ewo])$|\bhemis|\b(lat|lon)\w* (ref|dir|direction|hem)$/.test(splitWords(names[column] ?? ""));
  return {
    isSouth: stated.includes("S") && !stated.includes("N"),
    west: stated.includes("E") || (stated.includes("W") && stated.includes("O")) ? undefined : stated.find(isWest),
    letterColumns: b !== undefined && holdsLetters(a + 1) && holdsLetters(b + 1) ? [a + 1, b + 1] : undefined,
  };
}

const isWest = (hemisphere: Hemisphere): hemisphere is "W" | "O" => hemisphere === "W" || hemisphere === "O";

function listHemispheres(header: string, holdsBoth: boolean): Hemisphere[] {
  // "West is negative" explains the signs, and changes none.
  if (/neg|minus|[+=]|[( ]-\p{L}|\(-\)/iu.test(header)) return [];
  const text = header.replace(/º|['’]s\b|\bU\.S\b/gi, " ").replace(/([сювз])\. ?([шд])/gi, "$1$2");
  // Above a whole position, only a note such as "(N, W)" counts: "o" and "sur" are ordinary words too.
  const note = holdsBoth ? (/\((°?\p{L}+[,/ ]+°?\p{L}+)\)/u.exec(text)?.[1] ?? "") : text;
  const words = [...splitWords(note).split(" "), ...(note.match(/[北南東东西][緯纬経经經]/g) ?? [])];
  const found = words.map(findHemisphere).filter((hemisphere) => hemisphere !== undefined);
  return holdsBoth && found.length < 2 ? [] : found;
}
