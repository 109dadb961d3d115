import { qualifiedId } from "@/lib/billboard-choice";
import type { MatchedIds } from "@/lib/plan";
import { select } from "../db/select";
import { param, sql } from "../db/sql";
import { datasetName } from "../search/describe-billboards";
import type { Scope } from "../search/scope";

/** In a list split by spaces, an id can have this many words. */
const MAX_WORDS = 4;

const fold = (text: string): string => text.toLowerCase();
const splitBy = (pattern: RegExp, text: string): string[] =>
  (text.match(pattern) ?? []).map((piece) => piece.trim()).filter((piece) => unquote(piece) !== "");
const splitLines = (text: string): string[] => splitBy(/[^\r\n]+/g, text);
const splitCells = (line: string): string[] => splitBy(/(?:"[^"]*"|[^,;\t，、；])+/g, line);
const splitWords = (cell: string): string[] => splitBy(/(?:"[^"]*"|\S)+/g, cell);
const unquote = (piece: string): string =>
  piece
    .replace(/^["'“”„‘’«»`[]{1,3}|["'“”‘’«»`\]]{1,3}$/g, "")
    .replaceAll('""', '"')
    .trim();

/** The ids that could begin at that word, longest first. */
const runsFrom = (words: string[], start: number): string[][] =>
  Array.from({ length: Math.min(MAX_WORDS, words.length - start) }, (_, extra) =>
    words.slice(start, start + extra + 1),
  ).reverse();

/**
 * Reads ids as people paste them: split by lines, commas, tabs or spaces, quoted, or in another case. Only the
 * inventory can tell whether "NY 12" is one id or two. Returns a reader for any of the `texts`.
 */
export async function idReader(scope: Scope, texts: string[]): Promise<(text: string) => MatchedIds> {
  const lines = texts.flatMap(splitLines);
  const cells = lines.flatMap(splitCells);
  const runs = cells.map(splitWords).flatMap((words) => words.flatMap((_, start) => runsFrom(words, start)));
  const { find, hasSpacedIds } = await loadIds(scope, [
    ...texts,
    ...lines,
    ...cells,
    ...runs.map((run) => run.join(" ")),
  ]);

  function readWords(cell: string): MatchedIds[] {
    const [words, read]: [string[], MatchedIds[]] = [splitWords(cell), []];
    for (let start = 0; start < words.length; ) {
      const run = runsFrom(words, start).find((each) => find(each.join(" ")));
      read.push((run && find(run.join(" "))) ?? { ids: [], unknown: [unquote(words[start] ?? "")] });
      start += run?.length ?? 1;
    }
    // Where ids have spaces, "NY 12" may be one that has gone, and must not be taken for "12".
    return hasSpacedIds && read.some(({ unknown }) => unknown.length > 0)
      ? [{ ids: [], unknown: [unquote(cell)] }]
      : read;
  }
  const readCells = (line: string): MatchedIds[] => splitCells(line).flatMap((cell) => find(cell) ?? readWords(cell));
  return (text) => find(text) ?? mergeIds(splitLines(text).flatMap((line) => find(line) ?? readCells(line)));
}

export function mergeIds(all: MatchedIds[]): MatchedIds {
  const distinct = (key: keyof MatchedIds): string[] => [...new Set(all.flatMap((each) => each[key]))];
  return { ids: distinct("ids"), unknown: distinct("unknown") };
}

/** Looks all of the pieces up at once. An exact spelling wins over those that differ in case. */
async function loadIds(
  scope: Scope,
  pieces: string[],
): Promise<{ find(piece: string): MatchedIds | undefined; hasSpacedIds: boolean }> {
  const prefixes = ["", ...scope.billboardSets.map(({ name }) => `${name}/`)];
  const names = [...new Set(pieces.flatMap((piece) => [piece, unquote(piece)]))];
  const bare = names.flatMap((name) =>
    prefixes
      .filter((prefix) => fold(name.slice(0, prefix.length)) === fold(prefix))
      .map(({ length }) => name.slice(length)),
  );
  const options = { lane: "heavy", signal: scope.signal } as const;
  const [rows, spaced] = await Promise.all([
    names.length === 0
      ? []
      : select<{ dataset: string; id: string }>(
          sql`
        SELECT DISTINCT ${datasetName(scope)} AS dataset, id FROM billboards
        WHERE ${scope.inventory} AND lowerUTF8(id) IN (SELECT lowerUTF8(arrayJoin(${param("Array(String)", bare)})))
        ORDER BY dataset, id`,
          options,
        ),
    names.some((name) => /\s/.test(name))
      ? select(sql`SELECT 1 FROM billboards WHERE ${scope.inventory} AND position(id, ' ') > 0 LIMIT 1`, options)
      : [],
  ]);
  const spellings = new Map<string, Set<string>>();
  for (const name of rows.flatMap((row) => [row.id, qualifiedId(row)]))
    spellings.set(fold(name), (spellings.get(fold(name)) ?? new Set<string>()).add(name));
  const lookUp = (name: string): MatchedIds | undefined => {
    const alike = spellings.get(fold(name));
    return alike && { ids: alike.has(name) ? [name] : [...alike], unknown: [] };
  };
  return { find: (piece) => lookUp(piece) ?? lookUp(unquote(piece)), hasSpacedIds: spaced.length > 0 };
}
