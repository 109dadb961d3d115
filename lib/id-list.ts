import type { MatchedIds } from "./plan-request";

// Ids as people paste them: split by lines, commas, tabs or spaces, quoted, or amid the words of an e-mail. Only the
// inventory can tell whether "NY 12" is one id or two, so every piece that could be an id is looked up.

/** The inventory's spellings of a name, if it has any. */
export type FindId = (name: string) => string[] | undefined;

/** In a list split by spaces, an id can have this many words. */
const MAX_WORDS = 4;
const LIST_NUMBER = /^\d{1,4}[.)]\s/;

/** Without quotes, bullets, end marks and invisible characters. */
const tidy = (piece: string): string =>
  piece
    .replace(/\p{Cf}/gu, "")
    .replace(/^[-–•*#"'“”„‘’«»`[(]{1,4}|[.?!:"'“”‘’«»`\])]{1,4}$/g, "")
    .replaceAll('""', '"')
    .trim();

const splitBy = (pattern: RegExp, text: string): string[] =>
  (text.match(pattern) ?? []).map((piece) => piece.trim()).filter((piece) => tidy(piece) !== "");
const splitLines = (text: string): string[] => splitBy(/[^\r\n]+/g, text);
const splitCells = (line: string): string[] => splitBy(/(?:"[^"]*"|[^,;\t，、；])+/g, line.replace(LIST_NUMBER, ""));
const splitWords = (cell: string): string[] => splitBy(/(?:"[^"]*"|\S)+/g, cell);

/** The ids that could begin at that word, longest first. */
const runsFrom = (words: string[], start: number): string[][] =>
  Array.from({ length: Math.min(MAX_WORDS, words.length - start) }, (_, extra) =>
    words.slice(start, start + extra + 1),
  ).reverse();

/** Every name that `readIds` may look up for these texts. */
export function possibleIds(texts: string[]): string[] {
  const lines = texts.flatMap(splitLines);
  const cells = lines.flatMap(splitCells);
  const runs = cells.map(splitWords).flatMap((words) => words.flatMap((_, start) => runsFrom(words, start)));
  const pieces = new Set([...texts, ...lines, ...cells, ...runs.map((run) => run.join(" "))]);
  return [...new Set([...pieces].flatMap((piece) => [piece, tidy(piece)]))];
}

export function readIds(text: string, findId: FindId): MatchedIds {
  function find(piece: string): MatchedIds | undefined {
    const ids = findId(piece) ?? findId(tidy(piece));
    return ids && { ids, unknown: [] };
  }

  function readWords(cell: string): MatchedIds {
    const [words, ids, phrases]: [string[], string[], string[][]] = [splitWords(cell), [], [[]]];
    for (let start = 0; start < words.length; ) {
      const run = runsFrom(words, start).find((each) => find(each.join(" ")));
      const [word, phrase] = [tidy(words[start] ?? ""), phrases.at(-1) ?? []];
      // "NY 12" may be an id that has gone, and must not be taken for "12".
      const endsName = run?.length === 1 && /^\d+$/.test(word) && /\D/.test(phrase.at(-1) ?? "");
      if (run && !endsName) {
        ids.push(...(find(run.join(" "))?.ids ?? []));
        phrases.push([]);
      } else phrase.push(word);
      start += run?.length ?? 1;
    }
    return { ids, unknown: phrases.map((phrase) => phrase.join(" ")).filter(Boolean) };
  }

  const readCells = (line: string): MatchedIds[] => splitCells(line).map((cell) => find(cell) ?? readWords(cell));
  return find(text) ?? mergeIds(splitLines(text).flatMap((line) => find(line) ?? readCells(line)));
}

export function mergeIds(all: MatchedIds[]): MatchedIds {
  const distinct = (key: keyof MatchedIds): string[] => [...new Set(all.flatMap((each) => each[key]))];
  return { ids: distinct("ids"), unknown: distinct("unknown") };
}
