import { countRows } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { matches } from "./matches";
import { orderByNearest, type Page, positionColumns, type RankedRow } from "./order-by-nearest";
import { onlyBillboards, type Scope, withAutomaticRing } from "./scope";
import { NO_SORT_KEY } from "./sort-key";

const FIRST_RADIUS_M = 20;
const MAX_NARROWINGS = 10;

/** A radius and the number of billboards within it. */
interface Shell {
  radiusM: number;
  count: number;
}

/**
 * A page of billboards that all have the same sort key. Rather than measure each, it finds two radii between
 * which the page lies, with about `slack` other billboards, and measures only that shell.
 */
export async function rankByDistance(scope: Scope, { offset, limit }: Page, slack: number): Promise<RankedRow[]> {
  const end = offset + limit;
  const within = (radiusM: number): Scope => withAutomaticRing(scope, radiusM);
  const shellAt = async (radiusM: number): Promise<Shell> => ({
    radiusM,
    count: await countRows(matches(within(radiusM), sql`1`), { lane: "list", signal: scope.signal }),
  });

  let inner: Shell = { radiusM: 0, count: 0 };
  let outer = await shellAt(Math.min(FIRST_RADIUS_M, scope.radiusM));
  while (outer.count < end && outer.radiusM < scope.radiusM) {
    if (outer.count <= offset) inner = outer;
    const growth = Math.min(16, Math.sqrt((4 * end) / outer.count));
    outer = await shellAt(Math.min(outer.radiusM * growth, scope.radiusM));
  }
  if (outer.count <= offset) return [];

  for (let attempt = 0; attempt < MAX_NARROWINGS && outer.count - inner.count > limit + slack; attempt++) {
    const wanted = offset - inner.count > outer.count - end ? offset - slack / 4 : end + slack / 4;
    // Counts grow roughly with area. Staying off the ends keeps a poor guess from stalling.
    const share = Math.min(0.9, Math.max(0.1, (wanted - inner.count) / (outer.count - inner.count)));
    const probe = await shellAt(Math.sqrt(inner.radiusM ** 2 + share * (outer.radiusM ** 2 - inner.radiusM ** 2)));
    if (probe.count <= offset) inner = probe;
    else if (probe.count >= end) outer = probe;
    else break;
  }

  const widest = within(outer.radiusM);
  const nearer = sql`(version, key) NOT IN (${matches(within(inner.radiusM), sql`version, key`)})`;
  const shell = matches(
    inner.count > 0 ? onlyBillboards(widest, nearer) : widest,
    sql`${positionColumns(widest)}, ${NO_SORT_KEY}`,
  );
  return orderByNearest(widest, shell, { offset: offset - inner.count, limit });
}
