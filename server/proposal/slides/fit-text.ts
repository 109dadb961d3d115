/** In inches, from a slide's top left. */
export type Rect = Record<"x" | "y" | "w" | "h", number>;

export interface FitOptions {
  fontSize: number;
  /** By default, four fifths of `fontSize`. */
  minSize?: number;
  bold?: boolean;
}

const LINE_HEIGHT = 1.22;
const MAX_LENGTH = 1000;

/** Calibri's widths in ems, rounded up. Any other letter is taken to be square. */
const WIDTHS: [RegExp, number][] = [
  [/[ ijlI.,:;'’|·]/, 0.26],
  [/[frtJ!()/-]/, 0.36],
  [/[mwMW@%…]/, 0.89],
  [/[a-z\d$£€#]/, 0.52],
  [/[\p{Script=Latin}\p{P}]/u, 0.65],
  [/[\p{Script=Cyrillic}\p{Script=Greek}]/u, 0.68],
];

const findWidth = (letter: string): number => WIDTHS.find(([kind]) => kind.test(letter))?.[1] ?? 1.2;
const ASCII_WIDTHS = Array.from({ length: 128 }, (_, code) => findWidth(String.fromCharCode(code)));
const measureLetter = (letter: string): number => ASCII_WIDTHS[letter.charCodeAt(0)] ?? findWidth(letter);
const measure = (text: string): number => [...text].reduce((sum, letter) => sum + measureLetter(letter), 0);

export const measureInches = (text: string, fontSize: number): number => (measure(text) * fontSize) / 72;
const measureLines = (lines: number, fontSize: number): number => (lines * fontSize * LINE_HEIGHT) / 72;

/** One line that XML can hold. pptxgenjs escapes markup, but passes control characters, which break the file. */
export const cleanText = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\p{Cc}\s\ufffe\uffff]+/gu, " ")
    .trim();

export function countLines(text: string, inches: number, { fontSize, bold }: FitOptions): number {
  const room = (72 * inches) / (fontSize * (bold ? 1.04 : 1));
  let [lines, used] = [1, 0];
  for (const word of text.split(" ")) {
    if (used > 0 && used + measure(word) > room) [lines, used] = [lines + 1, 0];
    // A word that is longer than a line is broken anywhere.
    for (const width of [...word].map(measureLetter)) {
      if (used + width > room) [lines, used] = [lines + 1, 0];
      used += width;
    }
    used += measure(" ");
  }
  return lines;
}

/** Shrinks a text until it fits, and then cuts it short. PowerPoint does that only once someone edits it. */
export function fitText(
  given: string,
  { w, h }: Pick<Rect, "w" | "h">,
  { fontSize: most, minSize = Math.ceil(0.8 * most), bold = false }: FitOptions,
): { text: string; fontSize: number } {
  const letters = [...cleanText(given)].slice(0, MAX_LENGTH);
  const fits = (text: string, fontSize: number): boolean =>
    measureLines(countLines(text, w, { fontSize, bold }), fontSize) <= h + 1e-6;
  const text = letters.join("");
  for (let fontSize = most; fontSize >= minSize; fontSize--) if (fits(text, fontSize)) return { text, fontSize };
  const cut = (length: number): string => `${letters.slice(0, length).join("").trimEnd()}…`;
  let [low, high] = [0, letters.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(cut(middle), minSize)) low = middle;
    else high = middle - 1;
  }
  return { text: cut(low), fontSize: minSize };
}
