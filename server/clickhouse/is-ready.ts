import { processWide } from "../process-wide";
import { selectFresh } from "./select";
import { sql } from "./sql";

const LIMIT_MS = 5000;

const state = processWide<{ check?: Promise<boolean> }>("readiness", () => ({}));

/** Whether ClickHouse answers, with every shard. Anyone may ask, so callers share one check. */
export function isReady(): Promise<boolean> {
  state.check ??= selectFresh(sql`SELECT count() FROM billboards`, { signal: AbortSignal.timeout(LIMIT_MS) })
    .then(
      () => true,
      () => false,
    )
    .finally(() => {
      state.check = undefined;
    });
  return state.check;
}
