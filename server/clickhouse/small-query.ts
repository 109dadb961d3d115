import { sql } from "./sql";

/** Ends a query that finds a few rows by the primary key. Threads and planning would take longer than they save. */
export const SMALL_QUERY = sql`
  SETTINGS max_threads = 1, use_skip_indexes = 0,
    optimize_move_to_prewhere = 0, query_plan_optimize_lazy_materialization = 0`;
