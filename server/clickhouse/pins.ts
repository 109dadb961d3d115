// A server's profile may hold any value of these, and another value gives a wrong answer or a failure.

import { trusted } from "./sql";

const MEANING = {
  // It would bring back an old release's defaults, for settings that are not named here too.
  compatibility: "",
  dialect: "clickhouse",
  enable_analyzer: 1,
  prefer_column_name_to_alias: 0,
  enable_global_with_statement: 1,
  single_join_prefer_left_table: 1,
  asterisk_include_alias_columns: 0,
  asterisk_include_virtual_columns: 0,
  join_default_strictness: "ALL",
  join_use_nulls: 0,
  transform_null_in: 0,
  aggregate_functions_null_for_empty: 0,
  empty_result_for_aggregation_by_empty_set: 0,
  empty_result_for_aggregation_by_constant_keys_on_empty_set: 1,
  data_type_default_nullable: 0,
  cast_keep_nullable: 0,
  enable_named_columns_in_function_tuple: 0,
  least_greatest_legacy_null_behavior: 0,
  // ClickHouse swapped both defaults in 2025.
  geotoh3_argument_order: "lat_lon",
  h3togeo_lon_lat_result_order: 0,
  // An area drawn by hand may cross itself.
  validate_polygons: 0,
  // No day then lacks its midnight.
  session_timezone: "UTC",
} as const;

/** The profile's limits stay in force, but passing one must fail, and not end the answer early. */
const WHOLE_ANSWERS = {
  limit: "0",
  offset: "0",
  additional_result_filter: "",
  use_query_cache: 0,
  read_overflow_mode: "throw",
  read_overflow_mode_leaf: "throw",
  result_overflow_mode: "throw",
  timeout_overflow_mode: "throw",
  timeout_overflow_mode_leaf: "throw",
  set_overflow_mode: "throw",
  join_overflow_mode: "throw",
  sort_overflow_mode: "throw",
  distinct_overflow_mode: "throw",
  group_by_overflow_mode: "throw",
  transfer_overflow_mode: "throw",
} as const;

const RUNNING = {
  force_primary_key: 0,
  force_index_by_date: 0,
  force_optimize_projection: 0,
  optimize_throw_if_noop: 0,
  implicit_transaction: 0,
  // Trees and scratch tables are on one server.
  enable_parallel_replicas: 0,
} as const;

const WRITING = {
  async_insert: 0,
  // Each dataset has partitions of its own, and a restore writes many datasets at once.
  max_partitions_per_insert_block: "0",
  precise_float_parsing: 1,
  date_time_input_format: "best_effort",
  insert_null_as_default: 1,
  input_format_null_as_default: 1,
  input_format_defaults_for_omitted_fields: 1,
  input_format_allow_errors_num: "0",
  input_format_allow_errors_ratio: 0,
  input_format_json_empty_as_default: 0,
  input_format_json_map_as_array_of_tuples: 0,
  input_format_json_named_tuples_as_objects: 1,
} as const;

const READING = {
  extremes: 0,
  date_time_output_format: "simple",
  output_format_float_precision: 0,
  output_format_json_array_of_rows: 0,
  output_format_json_map_as_array_of_tuples: 0,
  output_format_json_named_tuples_as_objects: 1,
  output_format_json_quote_64bit_floats: 0,
  output_format_json_quote_64bit_integers: 0,
  output_format_json_quote_denormals: 0,
  // Otherwise a failure part-way would arrive as one more row.
  http_write_exception_in_output_format: 0,
  // A long query would send more headers than Node takes.
  send_progress_in_http_headers: 0,
} as const;

export const PINS = { ...MEANING, ...WHOLE_ANSWERS, ...RUNNING, ...WRITING, ...READING };

const assignments = Object.entries({ ...MEANING, ...WHOLE_ANSWERS, ...RUNNING }).map(
  ([name, value]) => `${name} = '${value}'`,
);

/** Ends a dictionary's definition. It reads its table under the user's profile, and not under a request's settings. */
export const DICTIONARY_PINS = trusted(`SETTINGS(${assignments.join(", ")})`);
