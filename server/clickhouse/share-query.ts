import { LRUCache } from "lru-cache";
import { processWide } from "../process-wide";

interface Flight {
  rows: Promise<unknown[]>;
  controller: AbortController;
  waiters: number;
}

const MAX_CACHED_BYTES = 64 * 2 ** 20;

const flights = processWide("flights", () => new Map<string, Flight>());
const answers = processWide(
  "answers",
  () =>
    new LRUCache<string, unknown[]>({
      maxSize: MAX_CACHED_BYTES,
      sizeCalculation: (rows, key) => key.length + 2 * JSON.stringify(rows).length,
    }),
);

/** Runs identical queries once, remembers their rows, and aborts one when its last waiter has left. */
export async function shareQuery<Row>(
  key: string,
  signal: AbortSignal | undefined,
  run: (signal: AbortSignal) => Promise<Row[]>,
): Promise<Row[]> {
  signal?.throwIfAborted();
  const known = answers.get(key);
  if (known) return known as Row[];

  const flight = flights.get(key) ?? launch(key, run);
  flight.waiters++;
  const leave = (): void => {
    if (--flight.waiters > 0) return;
    flights.delete(key);
    flight.controller.abort();
  };
  signal?.addEventListener("abort", leave, { once: true });
  try {
    const rows = await flight.rows;
    signal?.throwIfAborted();
    return rows as Row[];
  } finally {
    signal?.removeEventListener("abort", leave);
  }
}

function launch(key: string, run: (signal: AbortSignal) => Promise<unknown[]>): Flight {
  const controller = new AbortController();
  const rows = run(controller.signal)
    .then((found) => {
      answers.set(key, found);
      return found;
    })
    .finally(() => {
      if (flights.get(key) === flight) flights.delete(key);
    });
  const flight: Flight = { rows, controller, waiters: 0 };
  flights.set(key, flight);
  return flight;
}

/** Immutable rows by name, in the order asked. `read` is given the items whose rows are not remembered. */
export async function shareRows<Item, Row>(
  items: Item[],
  nameOf: (item: Item) => string,
  read: (unknown: Item[]) => Promise<[name: string, row: Row][]>,
): Promise<(Row | undefined)[]> {
  const rows = new Map(items.map(nameOf).map((name) => [name, answers.get(name)?.[0] as Row | undefined]));
  const unknown = items.filter((item) => !rows.get(nameOf(item)));
  for (const [name, row] of unknown.length > 0 ? await read(unknown) : []) {
    rows.set(name, row);
    answers.set(name, [row]);
  }
  return items.map((item) => rows.get(nameOf(item)));
}

export function forgetAnswers(): void {
  answers.clear();
}
