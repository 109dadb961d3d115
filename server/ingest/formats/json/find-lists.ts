import { Tokenizer, TokenType } from "@streamparser/json";
import { Refusal } from "@/lib/refusal";
import { MAX_FEATURE_BYTES, refuseLarger } from "../../limits";
import type { TextReader } from "../read-text";
import { feedJson } from "./feed-json";

/** The keys that lead to a list's records, with null for "each item". Empty when each whole value is a record. */
export type ListPath = (string | null)[];

export interface List {
  name: string;
  path: ListPath;
  /** Whether its records seem to hold a position. */
  isLocated: boolean;
}

const POSITION_KEY =
  /(^|[^a-z])(lat|lng|lon)($|[^a-z])|latitud|longitud|lat_?l(ng|on)|coord|^geom|^wkt$|^y$|широта|[纬緯]度/i;
const MAX_DEPTH = 100;
const MAX_LISTS = 1000;

const isFeatureList = ({ path, isLocated }: List): boolean => isLocated && path.length === 2 && path[0] === "features";

/** The lists of objects that could be the file's table. Those inside another's records are only its cells. */
export async function findLists(readText: TextReader): Promise<List[]> {
  const { lists, roots, keyed } = await scanLists(readText);
  const root = keyed && roots === 1 ? [keyed] : lists.filter(({ path }) => path.length === 0);
  const inner = lists.filter(({ path }) => path.length > 0);
  const features = inner.filter(isFeatureList);
  if (features.length > 0) return features;
  // A lone object is a wrapper, even if it has a position of its own, such as the centre of a search.
  const candidates = roots > 1 ? lists : inner;
  const chosen =
    [candidates, root].map((some) => some.filter(({ isLocated }) => isLocated)).find(({ length }) => length) ??
    (candidates.length > 0 ? candidates : root);
  const isInside = (list: List, outer: List): boolean =>
    outer.path.length < list.path.length && outer.path.every((key, depth) => key === list.path[depth]);
  return chosen.filter((list) => !chosen.some((outer) => isInside(list, outer)));
}

async function scanLists(readText: TextReader): Promise<{ lists: List[]; roots: number; keyed: List | undefined }> {
  const lists = new Map<string, List>();
  /** For each open object or array: its current key, and the list of whose record it is a part. */
  const open: { key: string | null; list: List | undefined }[] = [];
  let [roots, lastValue, sinceToken, isSettled] = [0, "", 0, false];

  function noteList(): List | undefined {
    const path = open.map(({ key }) => key);
    const id = JSON.stringify(path);
    if (!lists.has(id) && lists.size >= MAX_LISTS) return undefined;
    if (!lists.has(id)) lists.set(id, { name: path.filter(Boolean).join(".") || "list", path, isLocated: false });
    return lists.get(id);
  }

  /** The outermost object that holds several positions, each under a key of its own: `{"a": {"lat": 1}, "b": …}`. */
  let keyed: List | undefined;
  let firstPlace: (string | null)[] | undefined;
  function notePosition(): void {
    const place = open.slice(0, -1).map(({ key }) => key);
    firstPlace ??= place;
    const fork = firstPlace.findIndex((key, depth) => key !== place[depth]);
    if (fork < 0 || fork >= Math.min(place.length, keyed?.path.length ?? MAX_DEPTH)) return;
    keyed = { name: "list", path: [...place.slice(0, fork), null], isLocated: true };
  }

  const tokenizer = new Tokenizer();
  tokenizer.onToken = ({ token, value }) => {
    sinceToken = 0;
    const parent = open.at(-1);
    if (token === TokenType.STRING) lastValue = String(value);
    else if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) open.pop();
    else if (token === TokenType.LEFT_BRACKET) open.push({ key: null, list: undefined });
    else if (token === TokenType.LEFT_BRACE) {
      if (!parent) roots++;
      open.push({ key: "", list: !parent || parent.key === null ? noteList() : parent.list });
    } else if (token === TokenType.COLON && parent) {
      parent.key = lastValue;
      const { list } = parent;
      const isLone = roots === 1 && list?.path.length === 0;
      if (list && (isLone || !list.isLocated) && POSITION_KEY.test(lastValue.replace(/([a-z])([A-Z])/g, "$1_$2"))) {
        list.isLocated = true;
        if (isLone) notePosition();
      }
      // GeoJSON, a bare list and JSON lines show what they are at once.
      if (list?.isLocated)
        isSettled ||= isFeatureList(list) || list.path.length === 1 || (roots > 1 && list.path.length === 0);
    }
    if (open.length > MAX_DEPTH)
      throw new Refusal(`The JSON file is nested deeper than the limit of ${MAX_DEPTH} levels.`);
  };
  for await (const { text } of readText()) {
    sinceToken += text.length;
    feedJson(tokenizer, text);
    refuseLarger("One piece of text", sinceToken / 2, MAX_FEATURE_BYTES);
    if (isSettled) break;
  }
  return { lists: [...lists.values()], roots, keyed };
}
