import { LRUCache } from "lru-cache";
import { processWide } from "../process-wide";
import { shareWork } from "../share-work";

const MAX_CACHED_BYTES = 64 * 2 ** 20;

const answers = processWide(
  "answers",
  () =>
    new LRUCache<string, unknown[]>({
      maxSize: MAX_CACHED_BYTES,
      sizeCalculation: (rows, key) => key.length + 2 * JSON.stringify(rows).length,
    }),
);

/** Runs identical queries once, and remembers their rows. */
export async function cachedQuery<Row>(
  key: string,
  signal: AbortSignal | undefined,
  run: (signal: AbortSignal) => Promise<Row[]>,
): Promise<Row[]> {
  signal?.throwIfAborted();
  const known = answers.get(key);
  if (known) return known as Row[];
  return shareWork(key, signal, async (shared) => {
    const rows = await run(shared);
    answers.set(key, rows);
    return rows;
  });
}

/** Caches immutable rows one by one, and returns them in order. `read` fetches the items that are not cached. */
export async function cachedRows<Item, Row>(
  items: Item[],
  toCacheKey: (item: Item) => string,
  read: (unknown: Item[]) => Promise<[name: string, row: Row][]>,
): Promise<(Row | undefined)[]> {
  const rows = new Map(items.map(toCacheKey).map((name) => [name, answers.get(name)?.[0] as Row | undefined]));
  const unknown = items.filter((item) => !rows.get(toCacheKey(item)));
  for (const [name, row] of unknown.length > 0 ? await read(unknown) : []) {
    rows.set(name, row);
    answers.set(name, [row]);
  }
  return items.map((item) => rows.get(toCacheKey(item)));
}

export function forgetAnswers(): void {
  answers.clear();
}
