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

export function forgetAnswers(): void {
  answers.clear();
}
