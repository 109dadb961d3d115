import type { ClickHouseSettings } from "@clickhouse/client";
import { clusterName } from "./cluster-name";
import { PINS } from "./pins";

export const BLOCK_ROWS = 16_384;

/** What the search's SQL needs, and what makes it quick. */
const SEARCH_SETTINGS = {
  asterisk_include_materialized_columns: 1,
  // The queries choose their own hash side, from row counts that they know exactly.
  query_plan_join_swap_table: 0,
  // Rows arrive sorted by cell, which a single hash table serves best. Past a size it spills to disk.
  join_algorithm: "hash",
  enable_join_runtime_filters: 0,
  max_bytes_before_external_join: "1000000000",
  max_bytes_before_external_group_by: "1000000000",
  // A search takes milliseconds and seldom repeats, so these cost more time than they save.
  compile_expressions: 0,
  compile_aggregate_expressions: 0,
  compile_sort_description: 0,
  use_query_condition_cache: 0,
  use_statistics: 0,
  query_plan_optimize_join_order_limit: 0,
  query_plan_remove_unused_columns: 0,
  collect_hash_table_stats_during_joins: 0,
  collect_hash_table_stats_during_aggregation: 0,
  use_index_for_in_with_subqueries_max_values: "5000",
  local_filesystem_read_method: "pread",
  // A walk's blocks then stay in the processor's cache, and its cheap branches are not sorted apart.
  max_block_size: String(BLOCK_ROWS),
  short_circuit_function_evaluation: "disable",
  // Each place read is much work further on, so even a few are worth a second thread.
  merge_tree_min_rows_for_concurrent_read: "16384",
  merge_tree_min_bytes_for_concurrent_read: "0",
  // It would turn a test of one look-up into a scan of the whole dictionary.
  optimize_inverse_dictionary_lookup: 0,
  // The largest allowed search exceeds ClickHouse's default limits.
  max_query_size: "1000000000",
  max_ast_elements: "5000000",
  max_expanded_ast_elements: "5000000",
  max_parser_backtracks: "0",
} as const;

const CLUSTER_SETTINGS = {
  // Each shard holds only some of the points, so it needs the whole of the other side of a join.
  prefer_global_in_and_join: 1,
  distributed_product_mode: "global",
  // Trees and flags are on this node alone.
  allow_push_predicate_ast_for_distributed_subqueries: 0,
  // A server's profile may allow partial answers, and inserts that return before they are stored.
  skip_unavailable_shards: 0,
  distributed_foreground_insert: 1,
  parallel_distributed_insert_select: "0",
  distributed_group_by_no_merge: "0",
  insert_shard_id: "0",
  // A row's key no longer tells its shard once a shard has been added.
  optimize_skip_unused_shards: 0,
  force_optimize_skip_unused_shards: "0",
  // Keeps queries on the replica whose rows were just counted, for as long as it is up.
  use_hedged_requests: 0,
  load_balancing: "in_order",
} as const;

/** The settings that a search's SQL needs in order to run the same way in another client. */
export const searchSettings = (): ClickHouseSettings => ({
  ...SEARCH_SETTINGS,
  ...(clusterName() && CLUSTER_SETTINGS),
});

export const connectionSettings = (): ClickHouseSettings => ({ ...PINS, ...searchSettings() });
