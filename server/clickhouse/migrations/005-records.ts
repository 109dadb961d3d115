import { moveToRecords, OLD_TABLES } from "./old-store/move-to-records";

const SYNCED = "fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1";
const TIDY =
  "old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 10, cleanup_delay_period_random_add = 1";

const editField = (name: string, type: string): string =>
  `edit_${name} ${type} MATERIALIZED JSONExtract(if(kind = 'edit', value, ''), '${name}', '${type}')`;

export const recordsSchema = [
  // The log of everything that changes. An entry is one insert, with a row for each record; an empty value deletes one.
  // Searches read edits inside their own queries, from the typed columns.
  `CREATE TABLE IF NOT EXISTS records (
    entry UInt64,
    writer String,
    written_at DateTime DEFAULT now(),
    kind LowCardinality(String),
    id String,
    value String CODEC(ZSTD),
    ${editField("version", "UInt64")},
    ${editField("revision", "UInt32")},
    ${editField("id", "UInt32")},
    ${editField("removes", "Nullable(UInt32)")}
  ) ENGINE = MergeTree ORDER BY entry
  SETTINGS non_replicated_deduplication_window = 1000, index_granularity = 1024, ${TIDY}, ${SYNCED}`,

  // Too large for the log, which every process holds. Parts stay small, since a deletion rewrites them.
  `CREATE TABLE IF NOT EXISTS plan_bodies (
    id UInt64,
    body String CODEC(ZSTD)
  ) ENGINE = MergeTree ORDER BY id
  SETTINGS index_granularity = 1, min_bytes_for_wide_part = 0, max_bytes_to_merge_at_max_space_in_pool = 50000000,
    ${TIDY}, ${SYNCED}`,

  moveToRecords,

  // At once, as they hold the prices of deleted plans.
  ...[...OLD_TABLES, "leases"].map((table) => `DROP TABLE IF EXISTS ${table} SYNC`),
];
