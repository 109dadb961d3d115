import { LRUCache } from "lru-cache";
import { processWide } from "../process-wide";

interface RunningQuery {
  rows: Promise<unknown[]>;
  controller: AbortController;
  waiters: number;
}

const MAX_CACHED_BYTES = 64 * 2 ** 20;

const inFlight = processWide("queries in progress", () => new Map<string, RunningQuery>());
const answers = processWide(
  "answers",
  () =>
    new LRUCache<string, unknown[]>({
      maxSize: MAX_CACHED_BYTES,
      sizeCalculation: (rows, key) => key.length + 2 * JSON.stringify(rows).length,
    }),
);

/** Runs identical queries once, remembers their rows, and aborts one when its last waiter has left. */
export async function cachedQuery<Row>(
  key: string,
  signal: AbortSignal | undefined,
  run: (signal: AbortSignal) => Promise<Row[]>,
): Promise<Row[]> {
  signal?.throwIfAborted();
  const known = answers.get(key);
  if (known) return known as Row[];

  const running = inFlight.get(key) ?? launch(key, run);
  running.waiters++;
  const leave = (): void => {
    if (--running.waiters > 0) return;
    inFlight.delete(key);
    running.controller.abort();
  };
  signal?.addEventListener("abort", leave, { once: true });
  try {
    const rows = await running.rows;
    signal?.throwIfAborted();
    return rows as Row[];
  } finally {
    signal?.removeEventListener("abort", leave);
  }
}

function launch(key: string, run: (signal: AbortSignal) => Promise<unknown[]>): RunningQuery {
  const controller = new AbortController();
  const rows = run(controller.signal)
    .then((found) => {
      answers.set(key, found);
      return found;
    })
    .finally(() => {
      if (inFlight.get(key) === running) inFlight.delete(key);
    });
  const running: RunningQuery = { rows, controller, waiters: 0 };
  inFlight.set(key, running);
  return running;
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
